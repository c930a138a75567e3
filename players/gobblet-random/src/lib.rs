//! A Gobblet player that moves at random. Start from here, and make `choose_move` cleverer.

use games::gobblet::{Gobblet, Move, Player};
use games::{Rng, Setup};

/// Keep what you want to remember between moves in these fields.
#[derive(Default)]
struct MyPlayer {
    rng: Rng,
}

impl Player for MyPlayer {
    fn name(&self) -> &str {
        "gobblet-random"
    }

    // With this seed as its only source of chance, a game that went wrong can be repeated.
    fn init(&mut self, setup: &Setup) {
        self.rng = Rng::new(setup.seed);
    }

    // To look ahead, `position.after(step)` gives the next position, and its `winner()` says
    // whether someone has four. `position.board()` shows the pieces.
    fn choose_move(&mut self, game: &Gobblet) -> Move {
        let position = game.position();
        *self.rng.choose(&position.legal_moves())
    }
}

games::gobblet::export_player!(MyPlayer);

#[cfg(test)]
mod tests {
    use super::MyPlayer;
    use games::gobblet::{Adapter, Options};

    #[test]
    fn plays_whole_games_legally() {
        for seed in 0..20 {
            let mut players = [(); 2].map(|()| Adapter::new(MyPlayer::default()));
            let outcome = games::play(&Options::default(), seed, &mut players).unwrap();
            assert!(outcome.iter().any(|standing| standing.won()));
        }
    }
}
