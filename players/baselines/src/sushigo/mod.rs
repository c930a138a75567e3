//! The Sushi Go ladder.

mod greedy;
mod heuristic;
mod montecarlo;
mod priority;
mod random;
mod strategy;

pub use random::Random;

use crate::Builtin;
use games::sushigo::{Adapter, SushiGo};
use strategy::{Strategy, Tracking};

/// The built-in players, from easiest to hardest.
pub const PLAYERS: &[Builtin<SushiGo>] = &[
    Builtin::rung::<Adapter<Random>>("random", "any card of its hand"),
    rung::<greedy::Greedy>("the most points now"),
    rung::<priority::Priority>("a fixed order of cards"),
    rung::<heuristic::Heuristic>("expected values, with card counting"),
    rung::<montecarlo::MonteCarlo>("10 sampled deals a choice, with random playouts"),
];

const fn rung<S: Strategy + Default + 'static>(about: &'static str) -> Builtin<SushiGo> {
    Builtin::rung::<Adapter<Tracking<S>>>(S::NAME, about)
}

#[cfg(test)]
mod tests {
    use super::*;
    use games::Seat;

    fn win_rate(one: &Builtin<SushiGo>, three: &Builtin<SushiGo>, games: u32) -> f64 {
        let wins = (0..games).map(|seed| {
            let mut players = [one, three, three, three].map(|builtin| (builtin.create)());
            games::play(&Default::default(), seed.into(), &mut players).unwrap().win_share(Seat::new(0))
        });
        wins.sum::<f64>() / f64::from(games)
    }

    #[test]
    fn each_rung_beats_three_of_the_rung_below() {
        for [lower, upper] in PLAYERS.array_windows() {
            let rate = win_rate(upper, lower, 600);
            assert!(rate > 0.28, "{} won {rate} against {}", upper.name, lower.name);
        }
    }

    #[test]
    fn each_rung_keeps_its_strength_against_random_players() {
        for (rung, floor) in PLAYERS.iter().zip([0.2, 0.55, 0.73, 0.95, 0.95]) {
            let rate = win_rate(rung, &PLAYERS[0], 600);
            assert!(rate > floor, "{} won {rate}", rung.name);
        }
    }

    #[test]
    fn every_rung_plays_legally_at_every_size_of_table() {
        for (players, seed) in (2..=5).flat_map(|players| (0..25).map(move |seed| (players, seed))) {
            let rungs = PLAYERS.iter().cycle().skip(seed).take(players);
            let mut table: Vec<_> = rungs.map(|rung| (rung.create)()).collect();
            assert_eq!(games::play(&Default::default(), seed as u64, &mut table).err(), None);
        }
    }
}
