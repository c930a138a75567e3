//! The rung that never thinks past this turn.

use super::strategy::{Strategy, best};
use games::Rng;
use games::sushigo::scoring::table_points;
use games::sushigo::{Play, Tracker};

/// Takes the card that adds the most points to its table now; of equals, the first in its hand.
#[derive(Default)]
pub(super) struct Greedy;

impl Strategy for Greedy {
    const NAME: &str = "greedy";

    fn pick(tracker: &Tracker, _: &mut Rng) -> Play {
        let table = tracker.known().table(tracker.seat());
        Play::One(best(tracker.hand().iter(), |card| table_points(table.with(card))))
    }
}
