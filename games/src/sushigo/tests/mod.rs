//! Tests of the rules and the SDK, and what they share.

mod callbacks;
mod cards;
mod looking_ahead;
mod messages;
mod scoring;
mod turns;

use super::{Card, Cards, Event, Options, Play, SushiGo};
use player_abi::{Game, Observer, Rng, Seat};

fn cards(list: &[Card]) -> Cards {
    list.iter().copied().collect()
}

fn deal(players: usize, seed: u64) -> SushiGo {
    SushiGo::new(&Options::default(), players, Rng::new(seed), &mut ())
}

/// Everyone who must pick makes a random legal pick. Returns the picks.
fn random_turn(game: &mut SushiGo, rng: &mut Rng, out: &mut impl Observer<Event>) -> Vec<(Seat, Play)> {
    let picks: Vec<_> = game.to_act().iter().map(|seat| (seat, *rng.choose(&game.legal(seat).actions))).collect();
    for &(seat, play) in &picks {
        game.apply(seat, play, out).unwrap();
    }
    picks
}

/// Each number of players with this many seeds.
fn tables_and_seeds(seeds: u64) -> impl Iterator<Item = (usize, u64)> {
    (2..=5).flat_map(move |players| (0..seeds).map(move |seed| (players, seed)))
}
