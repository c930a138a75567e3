//! The two rungs that leave everything to chance.

use games::highlow::{Bid, Player, Situation, Swap};
use games::{Rng, Setup};

/// Picks among the legal answers, each equally likely.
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

    fn swap(&mut self, _: &Situation<'_>) -> Swap {
        *self.rng.choose(&Swap::ALL)
    }

    fn bid(&mut self, situation: &Situation<'_>) -> Bid {
        *self.rng.choose(&situation.round.legal_bids())
    }
}

/// Picks among the answers that breach no obligation, each equally likely.
#[derive(Default)]
pub struct Obliging {
    rng: Rng,
}

impl Player for Obliging {
    fn name(&self) -> &str {
        "obliging"
    }

    fn init(&mut self, setup: &Setup) {
        self.rng = Rng::new(setup.seed);
    }

    fn swap(&mut self, situation: &Situation<'_>) -> Swap {
        *self.rng.choose(&situation.allowed_swaps())
    }

    fn bid(&mut self, situation: &Situation<'_>) -> Bid {
        *self.rng.choose(&situation.allowed_bids())
    }
}
