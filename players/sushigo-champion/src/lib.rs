//! A Sushi Go player that learns how everyone at its table picks, and plays each round out against those models.

#![forbid(unsafe_code)]

mod book;
mod chances;
mod history;
mod model;
mod profile;
mod scene;
mod search;
#[cfg(test)]
mod tests;

pub use book::{Book, Style};
pub use model::Model;

use games::sushigo::scoring::{BySeat, round_points};
use games::sushigo::{Card, Play, Player, Points, Round, Tracker, TurnResult};
use games::{Rng, Seat, Seating, Seats, Setup};
use history::History;
use profile::{Belief, Profile};
use search::Search;

/// The picks that it simulates for one decision. Work, unlike time, repeats from a seed.
pub const EFFORT: usize = 10_000;
/// The guesses at the hidden hands over which it judges the picks that were made from them.
const GUESSES: usize = 12;
/// Added to the chance of every pick, so that one surprise does not outweigh a round of evidence.
const SLIP: f32 = 0.003;
/// A stranger may play like no style in the book, so its model must move fast.
const RIVAL_LEARNING_RATE: f32 = 0.4;
const OWN_LEARNING_RATE: f32 = 0.1;

/// The player.
pub struct Champion {
    effort: usize,
    book: Book,
    rng: Rng,
    tracker: Tracker,
    history: History,
    /// One for each player of the series, itself included.
    profiles: Vec<Profile>,
    /// For each seat in this game, an index into `profiles`.
    seated: BySeat<usize>,
}

impl Default for Champion {
    fn default() -> Champion {
        Champion::new(Book::shipped(), EFFORT)
    }
}

impl Champion {
    /// A champion that knows the styles in `book`, and simulates `effort` picks for a decision.
    pub fn new(book: Book, effort: usize) -> Champion {
        let (rng, tracker, history, profiles, seated) = Default::default();
        Champion { effort, book, rng, tracker, history, profiles, seated }
    }

    /// The model that it has fitted to the player who sat in `seat`, once a round has been played.
    pub fn fitted_model(&self, seat: Seat) -> Option<&Model> {
        self.profiles.get(self.seated[seat.index()])?.fitted.as_ref()
    }

    fn profile(&self, seat: Seat) -> &Profile {
        &self.profiles[self.seated[seat.index()]]
    }

    fn profile_of(&mut self, name: &str) -> usize {
        self.profiles.iter().position(|profile| profile.name == name).unwrap_or_else(|| {
            self.profiles.push(Profile::new(name, &self.book));
            self.profiles.len() - 1
        })
    }

    /// Each seat's belief after the picks of this round, if one of `guesses` has the true hands.
    fn beliefs(&self, guesses: &[Round]) -> BySeat<Belief> {
        let profiles = self.seated.map(|index| &self.profiles[index]);
        let filled = |value: f32| profiles.map(|profile| vec![value; profile.models(&self.book).count()]);
        let mut sums = filled(0.0);
        for guess in guesses {
            let mut likelihoods = filled(1.0);
            self.history.review(guess, |scene, seat, play| {
                for (likelihood, model) in
                    likelihoods[seat.index()].iter_mut().zip(self.profile(seat).models(&self.book))
                {
                    *likelihood *= model.chance(scene, seat, play) + SLIP;
                }
            });
            sums.iter_mut().flatten().zip(likelihoods.iter().flatten()).for_each(|(sum, more)| *sum += more);
        }
        std::array::from_fn(|seat| profiles[seat].belief.after(&sums[seat]))
    }

    /// Every hand of a finished round is known, so each pick can be learned from.
    fn learn_from_round(&mut self) {
        let (round, me) = (*self.tracker.known(), self.tracker.seat());
        let beliefs = self.beliefs(&[round]);
        let scored = round_points(&std::array::from_fn(|seat| round.table(Seat::new(seat))));
        for seat in Seats::all(round.players()).iter() {
            let profile = &mut self.profiles[self.seated[seat.index()]];
            profile.belief = beliefs[seat.index()].clone();
            if profile.fitted.is_none() {
                let style = |seat: Seat| &self.book.0[beliefs[seat.index()].likeliest()];
                profile.start_fitting(if seat == me {
                    &style(round.receives_from(me)).reply
                } else {
                    &style(seat).habits
                });
            }
            if round.playing().contains(seat) {
                profile.note_round(scored[seat.index()]);
            }
        }
        std::mem::take(&mut self.history).review(&round, |scene, seat, play| {
            if let Some(model) = &mut self.profiles[self.seated[seat.index()]].fitted {
                model.learn(scene, seat, play, if seat == me { OWN_LEARNING_RATE } else { RIVAL_LEARNING_RATE });
            }
        });
    }
}

impl Player for Champion {
    fn name(&self) -> &str {
        "sushigo-champion"
    }

    fn init(&mut self, setup: &Setup) {
        self.rng = Rng::new(setup.seed);
    }

    fn new_game(&mut self, seating: &Seating) {
        self.tracker.new_game(seating);
        self.history = History::default();
        for (seat, name) in seating.names().enumerate() {
            self.seated[seat] = self.profile_of(name);
        }
    }

    fn receive_hand(&mut self, hand: &[Card]) {
        self.tracker.receive_hand(hand);
    }

    fn give_cards_played(&mut self) -> Play {
        if let [only] = self.tracker.hand().to_list()[..] {
            return Play::One(only);
        }
        let mut guesses: Vec<Round> = (0..GUESSES).map(|_| self.tracker.sample_round(&mut self.rng)).collect();
        // Once every hand has been seen, the guesses are all the same.
        guesses.dedup();
        let (beliefs, profiles) = (self.beliefs(&guesses), self.seated.map(|index| &self.profiles[index]));
        Search { tracker: &self.tracker, book: &self.book, profiles, beliefs }.best(self.effort, &mut self.rng)
    }

    fn receive_turn_results(&mut self, results: &[TurnResult<'_>]) {
        self.history.record(*self.tracker.known(), results);
        self.tracker.receive_turn_results(results);
    }

    fn end_round(&mut self, points: &Points<'_>) {
        self.learn_from_round();
        self.tracker.end_round(points);
    }
}

games::sushigo::export_player!(Champion);
