//! The bottom rung.

use games::sushigo::{Card, Play, Player};
use games::{Rng, Setup};

/// Picks one card, each position in the hand equally likely. It never uses chopsticks.
#[derive(Default)]
pub struct Random {
    rng: Rng,
    pick: Option<Card>,
}

impl Player for Random {
    fn name(&self) -> &str {
        "random"
    }

    fn init(&mut self, setup: &Setup) {
        self.rng = Rng::new(setup.seed);
    }

    fn receive_hand(&mut self, hand: &[Card]) {
        self.pick = Some(*self.rng.choose(hand));
    }

    fn give_cards_played(&mut self) -> Play {
        Play::One(self.pick.expect("a hand comes before each pick"))
    }
}
