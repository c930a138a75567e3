//! The bottom rung.

use games::ingenious::{Placement, Player, Turn};
use games::{Rng, Setup};

/// Picks among the distinct legal placements, each equally likely. It never re-racks.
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

    // Every tile fits every spot both ways round, so the two can be drawn separately.
    fn place(&mut self, turn: &Turn<'_>) -> Placement {
        let mut spots = turn.board.spots();
        let cells = spots.nth(self.rng.below(spots.clone().count())).expect("a player on turn has room");
        Placement::new(cells, *self.rng.choose(&turn.hand.orientations()))
    }
}
