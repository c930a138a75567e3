//! The Evolution ladder, and the course's silly player.

mod grazer;
mod plan;
mod planner;
mod random;
mod silly;

pub use grazer::Grazer;
pub use planner::Planner;
pub use random::Random;
pub use silly::Silly;

use crate::Builtin;
use games::evolution::{Adapter, Evolution};

/// The built-in players: the ladder from easiest to hardest, then the rest.
pub const PLAYERS: &[Builtin<Evolution>] = &[
    Builtin::rung::<Adapter<Random>>("random", "any use for each card, and any way to feed"),
    Builtin::rung::<Adapter<Grazer>>("grazer", "rules of thumb: fill the watering hole, and get to it first"),
    Builtin::rung::<Adapter<Planner>>("planner", "searches for card actions by playing two turns ahead"),
    Builtin::extra::<Adapter<Silly>>("silly", "the course's fixed strategy"),
];

#[cfg(test)]
mod tests {
    use super::PLAYERS;
    use games::evolution::Options;
    use games::{Outcome, Seat};

    /// A game of the player with index `one` in `seat`, against copies of the `other`.
    fn play(one: usize, other: usize, seat: usize, seats: usize, seed: usize) -> Outcome {
        let mut table: Vec<_> = (0..seats).map(|at| (PLAYERS[if at == seat { one } else { other }].create)()).collect();
        games::play(&Options::default(), seed as u64, &mut table).unwrap()
    }

    #[test]
    fn each_rung_wins_twice_its_share_against_the_one_below() {
        for (rung, games) in [(1, 400), (2, 40)] {
            let wins: f64 =
                (0..games).map(|game| play(rung, rung - 1, game % 4, 4, game).win_share(Seat::new(game % 4))).sum();
            assert!(wins > games as f64 / 2.0, "{} won {wins} of {games}", PLAYERS[rung].name);
        }
    }

    #[test]
    fn every_player_is_legal_at_every_size_of_table() {
        for seats in 3..=8 {
            for (one, other) in (0..PLAYERS.len()).flat_map(|one| [(one, 0), (one, 1)]) {
                assert_eq!(play(one, other, seats - 1, seats, seats).len(), seats);
            }
        }
    }
}
