//! The player that learns what each rival's moves give away.

use super::counter::win_chance;
use super::habits::{Habits, Spot, Stance};
use arrayvec::ArrayVec;
use games::highlow::{Bid, BySeat, Card, Cards, Player, Round, Showdown, Situation, Swap};
use games::{Seat, Seating};

/// Keeps tallies of each rival's habits, and from them the odds of each card that the rival may hold.
/// Of the answers that meet the obligations, it gives the one with the best expected payoff.
#[derive(Default)]
pub struct Reader {
    rivals: BySeat<Rival>,
    /// The round before the latest decision, which is what its maker saw.
    before: Round,
}

#[derive(Default)]
struct Rival {
    habits: Habits,
    /// The cards that it may hold in this round.
    guesses: ArrayVec<Guess, { Card::COUNT }>,
    kept: bool,
    stance: Option<Stance>,
}

/// A card that a rival may hold, and how its decisions would have looked with that card.
#[derive(Clone, Copy)]
struct Guess {
    card: Card,
    weight: f32,
    had_better: bool,
    spot: Spot,
}

impl Guess {
    fn new(card: Card) -> Guess {
        Guess { card, weight: 1.0, had_better: false, spot: Spot::default() }
    }
}

/// The chances of a rival's bid, and of its card being below or above the player's.
#[derive(Clone, Copy, Default)]
struct Forecast {
    quits: f32,
    /// By whether it stays with a higher card, and whether it bids 10.
    stays: [[f32; 2]; 2],
}

impl Rival {
    /// What it will do when it faces `stake`, if the player holds `held` and leaves `face_up`.
    fn forecast(&self, seat: Seat, held: Card, face_up: Card, stake: u8, situation: &Situation<'_>) -> Forecast {
        let (round, mut forecast) = (situation.round, Forecast::default());
        let chance = |card| win_chance(card, seat, round, situation.unseen());
        let offered = round.swap(seat).is_none().then(|| chance(face_up));
        let total: f32 = self.guesses.iter().map(|guess| guess.weight).sum();
        let mut add = |card: Card, chance: f32, weight: f32| {
            let [quit, stay, push] = match self.stance {
                Some(stance) => [Stance::Quit, Stance::Stay, Stance::Push].map(|other| f32::from(other == stance)),
                None => self.habits.stance_chances(Spot::new(chance, stake)),
            };
            forecast.quits += weight * quit;
            let side = &mut forecast.stays[usize::from(card > held)];
            *side = [side[0] + weight * stay, side[1] + weight * push];
        };
        for guess in &self.guesses {
            let (own, weight) = (chance(guess.card), guess.weight / total);
            let keeps = offered.map_or(1.0, |offered| self.habits.keep_chance(own >= offered));
            add(guess.card, own, weight * keeps);
            if let Some(offered) = offered {
                add(face_up, offered, weight * (1.0 - keeps));
            }
        }
        forecast
    }

    /// Adds this round to its habits, now that its card is known or never will be.
    fn learn(&mut self, shown: Option<Card>) {
        self.guesses.retain(|guess| shown.is_none_or(|card| card == guess.card));
        let total: f32 = self.guesses.iter().map(|guess| guess.weight).sum();
        for guess in self.guesses.drain(..) {
            if self.kept {
                self.habits.note_swap(guess.had_better, true, guess.weight / total);
            }
            if let Some(stance) = self.stance {
                self.habits.note_bid(guess.spot, stance, guess.weight / total);
            }
        }
    }
}

impl Reader {
    /// The expected payoff of making `bid` with the card `held`.
    fn value(&self, bid: Bid, held: Card, face_up: Card, situation: &Situation<'_>) -> f32 {
        let Bid::Stay(stake) = bid else { return -f32::from(Bid::QUIT_COST) };
        let others = situation.round.order().iter().filter(|&&seat| seat != situation.seat);
        let forecasts: ArrayVec<Forecast, 3> =
            others.map(|&seat| self.rivals[seat.index()].forecast(seat, held, face_up, stake, situation)).collect();
        expected_payoff(&forecasts, 0, [0, 0], stake)
    }
}

/// Averages over what the remaining rivals do, given the quitters and the lower and higher stayers so far.
fn expected_payoff(rivals: &[Forecast], quitters: u8, stayers: [u8; 2], stake: u8) -> f32 {
    let Some((rival, rest)) = rivals.split_first() else {
        let from_quitters = f32::from(quitters * Bid::QUIT_COST);
        return match stayers {
            [0, 0] => from_quitters,
            [0, others] | [others, 0] => (from_quitters + f32::from((others - 1) * stake)) / 2.0,
            _ => -f32::from(stake),
        };
    };
    let mut value = rival.quits * expected_payoff(rest, quitters + 1, stayers, stake);
    for (side, chances) in rival.stays.iter().enumerate() {
        let mut stayers = stayers;
        stayers[side] += 1;
        for (&chance, stake) in chances.iter().zip([stake, 10]).filter(|&(&chance, _)| chance > 0.0) {
            value += chance * expected_payoff(rest, quitters, stayers, stake);
        }
    }
    value
}

fn best<A: Copy>(answers: &[A], value: impl Fn(A) -> f32) -> A {
    if let [only] = answers {
        return *only;
    }
    let rated = answers.iter().map(|&answer| (value(answer), answer));
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).expect("the obligations allow some answer").1
}

impl Player for Reader {
    fn name(&self) -> &str {
        "reader"
    }

    fn new_match(&mut self, _: &Seating, _: usize) {
        *self = Reader::default();
    }

    fn new_round(&mut self, situation: &Situation<'_>) {
        self.before = situation.round.clone();
        for seat in situation.rivals().iter() {
            let rival = &mut self.rivals[seat.index()];
            rival.guesses = situation.unseen().iter().map(Guess::new).collect();
            rival.stance = None;
        }
    }

    fn swap(&mut self, situation: &Situation<'_>) -> Swap {
        let (own, dealers) = (situation.card, situation.round.dealer_card());
        best(&situation.allowed_swaps(), |swap| {
            let (held, face_up) = if swap == Swap::Keep { (own, dealers) } else { (dealers, own) };
            let values = [Bid::Quit, Bid::Stay(2), Bid::MAX].map(|bid| self.value(bid, held, face_up, situation));
            values.into_iter().fold(f32::MIN, f32::max)
        })
    }

    fn saw_swap(&mut self, seat: Seat, swap: Swap, situation: &Situation<'_>) {
        let before = std::mem::replace(&mut self.before, situation.round.clone());
        let face_up = situation.round.dealer_card();
        for rival in &mut self.rivals {
            rival.guesses.retain(|guess| guess.card != face_up);
        }
        if seat == situation.seat {
            return;
        }
        let chance = |card| win_chance(card, seat, &before, unseen_by_rivals(situation));
        let (rival, offered) = (&mut self.rivals[seat.index()], chance(before.dealer_card()));
        rival.kept = swap == Swap::Keep;
        if rival.kept {
            for guess in &mut rival.guesses {
                guess.had_better = chance(guess.card) >= offered;
                guess.weight *= rival.habits.keep_chance(guess.had_better);
            }
        } else {
            rival.habits.note_swap(chance(face_up) >= offered, false, 1.0);
            rival.guesses = [Guess::new(before.dealer_card())].into_iter().collect();
        }
    }

    fn bid(&mut self, situation: &Situation<'_>) -> Bid {
        best(&situation.allowed_bids(), |bid| self.value(bid, situation.card, situation.round.dealer_card(), situation))
    }

    fn saw_bid(&mut self, seat: Seat, bid: Bid, situation: &Situation<'_>) {
        let before = std::mem::replace(&mut self.before, situation.round.clone());
        let (rival, stance) = (&mut self.rivals[seat.index()], Stance::of(bid));
        rival.stance = Some(stance);
        for guess in &mut rival.guesses {
            guess.spot = Spot::new(win_chance(guess.card, seat, &before, unseen_by_rivals(situation)), before.stake());
            guess.weight *= rival.habits.stance_chances(guess.spot)[stance as usize];
        }
    }

    fn showdown(&mut self, showdown: &Showdown) {
        for (rival, shown) in self.rivals.iter_mut().zip(showdown.cards) {
            rival.learn(shown);
        }
    }
}

/// A rival has not seen the player's own card either, unless the player swapped for it.
fn unseen_by_rivals(situation: &Situation<'_>) -> Cards {
    match situation.round.taken(situation.seat) {
        Some(_) => situation.unseen(),
        None => situation.unseen().with(situation.card),
    }
}
