//! Chooses a pick by playing the round out many times, and dropping the worse half of the picks again and again.

use crate::book::Book;
use crate::chances::win_chance;
use crate::model::{Model, order_matters};
use crate::profile::{Belief, Profile};
use crate::scene::Scene;
use games::sushigo::scoring::BySeat;
use games::sushigo::{Play, Round, Tracker};
use games::{Rng, Seat};

/// More deals than this seldom change which half of the picks is better.
const MOST_DEALS: usize = 120;

/// One decision.
pub struct Search<'a> {
    pub tracker: &'a Tracker,
    pub book: &'a Book,
    pub profiles: BySeat<&'a Profile>,
    /// What each profile's belief has become with the picks of this round.
    pub beliefs: BySeat<Belief>,
}

impl Search<'_> {
    /// The best pick that about `effort` simulated picks can find.
    pub fn best(&self, effort: usize, rng: &mut Rng) -> Play {
        let (known, me) = (self.tracker.known(), self.tracker.seat());
        let distinct = known.legal(me).filter(|&play| match play {
            Play::Two(a, b) => a <= b || order_matters(known.table(me), a, b),
            Play::One(_) => true,
        });
        let mut candidates: Vec<(Play, f32)> = distinct.map(|play| (play, 0.0)).collect();
        let halvings = candidates.len().next_power_of_two().ilog2() as usize;
        let playouts = effort / (known.players() * known.turns_left());
        for _ in 0..halvings {
            for _ in 0..(playouts / halvings / candidates.len()).clamp(1, MOST_DEALS) {
                self.try_in_one_deal(&mut candidates, rng);
            }
            candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
            candidates.truncate(candidates.len().div_ceil(2));
        }
        candidates[0].0
    }

    /// Every candidate meets the same deal, rivals and luck, so that few playouts tell them apart.
    fn try_in_one_deal(&self, candidates: &mut [(Play, f32)], rng: &mut Rng) {
        let me = self.tracker.seat();
        let deal = self.tracker.sample_round(rng);
        let (models, pace) = (self.draw_models(rng), self.profiles.map(|profile| profile.pace));
        let mut picks = self.picks(&deal, &models, rng);
        let luck = Rng::new(rng.next_u64());
        for (play, wins) in candidates {
            let (mut round, mut luck) = (deal, luck.clone());
            picks[me.index()] = *play;
            round.play_turn(|_, seat| picks[seat.index()]);
            while round.turns_left() > 1 {
                let picks = self.picks(&round, &models, &mut luck);
                round.play_turn(|_, seat| picks[seat.index()]);
            }
            round.play_turn(only_card);
            *wins += win_chance(&round, me, &pace);
        }
    }

    /// A guess at how everyone plays.
    fn draw_models(&self, rng: &mut Rng) -> BySeat<&Model> {
        let (known, me) = (self.tracker.known(), self.tracker.seat());
        let own = self.profiles[me.index()].fitted.as_ref().unwrap_or_else(|| {
            let giver = &self.beliefs[known.receives_from(me).index()];
            &self.book.0[giver.draw(rng)].reply
        });
        let mut models = [own; _];
        for seat in known.playing().without(me).iter().map(Seat::index) {
            let drawn = self.profiles[seat].models(self.book).nth(self.beliefs[seat].draw(rng));
            models[seat] = drawn.expect("a belief has an entry for each model");
        }
        models
    }

    /// What everyone picks in a turn of a playout.
    fn picks(&self, round: &Round, models: &BySeat<&Model>, rng: &mut Rng) -> BySeat<Play> {
        let (scene, me) = (Scene::new(round), self.tracker.seat());
        let mut picks = [models[me.index()].favourite(&scene, me); _];
        for seat in round.playing().without(me).iter() {
            picks[seat.index()] = models[seat.index()].draw(&scene, seat, rng);
        }
        picks
    }
}

fn only_card(round: &Round, seat: Seat) -> Play {
    Play::One(round.hand(seat).get(0).expect("one card is left"))
}
