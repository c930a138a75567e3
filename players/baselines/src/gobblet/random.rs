//! The bottom rung.

use games::gobblet::{Gobblet, Move, Player};
use games::{Rng, Setup};

/// Plays any legal move, each equally likely.
#[derive(Default)]
pub struct Random {
    rng: Rng,
}

impl Player for Random {
    fn name(&self) -> &str {
        "random"
    }

    fn init(&mut self, setup: &Setup) {
        self.rng = Rng::new(setup.seed);
    }

    fn choose_move(&mut self, game: &Gobblet) -> Move {
        *self.rng.choose(&game.position().legal_moves())
    }
}
