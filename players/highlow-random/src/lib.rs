//! A highlow player that meets the obligations and otherwise picks at random. Start from here, and
//! make `swap` and `bid` cleverer.

use games::highlow::{Bid, Player, Situation, Swap};
use games::{Rng, Setup};

/// One object plays a whole match. Keep what you want to remember in its fields.
#[derive(Default)]
struct MyPlayer {
    rng: Rng,
}

// `Player` has more callbacks, which tell you the others' decisions and each showdown.
impl Player for MyPlayer {
    fn name(&self) -> &str {
        "highlow-random"
    }

    // With this seed as its only source of chance, a match that went wrong can be repeated.
    fn init(&mut self, setup: &Setup) {
        self.rng = Rng::new(setup.seed);
    }

    // Compare `situation.card` with `situation.round.dealer_card()`. A hidden card is one of
    // `situation.unseen()`, so `situation.unseen().below(card).len()` says how low a card really is.
    fn swap(&mut self, situation: &Situation) -> Swap {
        *self.rng.choose(&situation.allowed_swaps())
    }

    // Any of `situation.round.legal_bids()` is legal, but one that is not allowed counts as a breach.
    fn bid(&mut self, situation: &Situation) -> Bid {
        *self.rng.choose(&situation.allowed_bids())
    }
}

games::highlow::export_player!(MyPlayer);

#[cfg(test)]
mod tests {
    use super::MyPlayer;
    use games::highlow::{Adapter, Options};

    #[test]
    fn plays_whole_matches_legally() {
        for seed in 0..5 {
            let mut players = [(); 4].map(|()| Adapter::new(MyPlayer::default()));
            let outcome = games::play(&Options::with_shuffles(20), seed, &mut players).unwrap();
            assert!(outcome.iter().any(|standing| standing.won()));
        }
    }
}
