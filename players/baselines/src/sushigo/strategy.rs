//! What the rungs above `random` share: all that differs is how they pick.

use games::sushigo::{Card, Play, Player, Points, Tracker, TurnResult};
use games::{Rng, Seating, Setup};

/// A way to pick, from what a seat knows.
pub(super) trait Strategy {
    const NAME: &str;

    fn pick(tracker: &Tracker, rng: &mut Rng) -> Play;
}

/// A player that keeps a tracker up to date for its strategy.
#[derive(Default)]
pub(super) struct Tracking<S> {
    tracker: Tracker,
    rng: Rng,
    strategy: std::marker::PhantomData<S>,
}

impl<S: Strategy> Player for Tracking<S> {
    fn name(&self) -> &str {
        S::NAME
    }

    fn init(&mut self, setup: &Setup) {
        self.rng = Rng::new(setup.seed);
    }

    fn new_game(&mut self, seating: &Seating) {
        self.tracker.new_game(seating);
    }

    fn receive_hand(&mut self, hand: &[Card]) {
        self.tracker.receive_hand(hand);
    }

    fn give_cards_played(&mut self) -> Play {
        S::pick(&self.tracker, &mut self.rng)
    }

    fn receive_turn_results(&mut self, results: &[TurnResult<'_>]) {
        self.tracker.receive_turn_results(results);
    }

    fn end_round(&mut self, points: &Points<'_>) {
        self.tracker.end_round(points);
    }
}

/// The first of the `choices` with the highest `worth`.
pub(super) fn best<T: Copy, W: PartialOrd>(choices: impl Iterator<Item = T>, mut worth: impl FnMut(T) -> W) -> T {
    let rated = choices.map(|choice| (choice, worth(choice)));
    rated.reduce(|best, next| if next.1 > best.1 { next } else { best }).expect("a hand is never empty").0
}
