//! The rung with a list.

use super::strategy::Strategy;
use games::Rng;
use games::sushigo::Card::{self, *};
use games::sushigo::{Play, Tracker};

const ORDER: [Card; 12] =
    [Squid, Sashimi, Wasabi, Tempura, Maki3, Salmon, Dumpling, Pudding, Maki2, Egg, Maki1, Chopsticks];

/// Takes the card that comes first in a fixed order, whatever is on the tables.
#[derive(Default)]
pub(super) struct Priority;

impl Strategy for Priority {
    const NAME: &str = "priority";

    fn pick(tracker: &Tracker, _: &mut Rng) -> Play {
        Play::One(ORDER.into_iter().find(|&card| tracker.hand().contains(card)).expect("a hand is never empty"))
    }
}
