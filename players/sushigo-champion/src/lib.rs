//! A Sushi Go player that learns how everyone at its table picks, and plays each round out against those models.

#![forbid(unsafe_code)]

mod chances;
mod history;
mod model;
mod scene;
mod search;
#[cfg(test)]
mod tests;

pub use model::Model;

use games::sushigo::scoring::{BySeat, round_points};
use games::sushigo::{Card, Play, Player, Points, Tracker, TurnResult};
use games::{Rng, Seat, Seating, Setup};
use history::History;
use search::Search;

/// The picks that it simulates for one decision. Work, unlike time, repeats from a seed.
const EFFORT: usize = 10_000;
/// The trained model of good play, from which every player's model starts.
const MODEL_FILE: &str = "model.txt";
/// A stranger may play nothing like the trained model, so its model must move fast.
const RIVAL_LEARNING_RATE: f32 = 0.4;
const OWN_LEARNING_RATE: f32 = 0.15;
/// Everyone is taken to have scored this much in each of a few rounds before the first.
const FIRST_PACE: f32 = 13.0;
const FIRST_ROUNDS: f32 = 6.0;

/// The player.
pub struct Champion {
    effort: usize,
    /// Read from [`MODEL_FILE`] when it is first needed, unless it was given.
    trained: Option<Model>,
    rng: Rng,
    tracker: Tracker,
    history: History,
    /// One for each player of the series, itself included.
    profiles: Vec<Profile>,
    /// For each seat in this game, an index into `profiles`.
    seated: BySeat<usize>,
}

/// What it has learned about one player.
struct Profile {
    /// Only for finding the same player again when the seats change.
    name: String,
    model: Model,
    /// Its mean points in a round, and the rounds behind that mean.
    pace: f32,
    rounds: f32,
}

impl Default for Champion {
    fn default() -> Champion {
        Champion {
            effort: EFFORT,
            trained: None,
            rng: Rng::default(),
            tracker: Tracker::default(),
            history: History::default(),
            profiles: Vec::new(),
            seated: BySeat::default(),
        }
    }
}

impl Champion {
    /// A champion for training: it starts from `model`, and simulates `effort` picks for a decision.
    pub fn new(model: Model, effort: usize) -> Champion {
        Champion { trained: Some(model), effort, ..Champion::default() }
    }

    /// What it has learned from its own picks, once it has played.
    pub fn own_model(&self) -> Option<&Model> {
        Some(&self.profiles.get(self.seated[self.tracker.seat().index()])?.model)
    }

    fn profile_of(&mut self, name: &str) -> usize {
        self.profiles.iter().position(|profile| profile.name == name).unwrap_or_else(|| {
            let model = self.trained.get_or_insert_with(read_model).clone();
            self.profiles.push(Profile { name: name.to_owned(), model, pace: FIRST_PACE, rounds: FIRST_ROUNDS });
            self.profiles.len() - 1
        })
    }
}

fn read_model() -> Model {
    let path = games::data_dir().join(MODEL_FILE);
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
    Model::parse(&text).unwrap_or_else(|| panic!("{} is damaged: restore it, or train it again", path.display()))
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
        let profiles = self.seated.map(|index| &self.profiles[index]);
        let (models, pace) = (profiles.map(|profile| &profile.model), profiles.map(|profile| profile.pace));
        Search { tracker: &self.tracker, models, pace }.best(self.effort, &mut self.rng)
    }

    fn receive_turn_results(&mut self, results: &[TurnResult<'_>]) {
        self.history.record(*self.tracker.known(), results);
        self.tracker.receive_turn_results(results);
    }

    fn end_round(&mut self, points: &Points<'_>) {
        let (round, me) = (self.tracker.known(), self.tracker.seat());
        self.history.review(|scene, seat, play| {
            let rate = if seat == me { OWN_LEARNING_RATE } else { RIVAL_LEARNING_RATE };
            self.profiles[self.seated[seat.index()]].model.learn(scene, seat, play, rate);
        });
        let scored = round_points(&std::array::from_fn(|seat| round.table(Seat::new(seat))));
        for seat in round.playing().iter() {
            let profile = &mut self.profiles[self.seated[seat.index()]];
            profile.rounds += 1.0;
            profile.pace += (scored[seat.index()] as f32 - profile.pace) / profile.rounds;
        }
        self.tracker.end_round(points);
    }
}

games::sushigo::export_player!(Champion);
