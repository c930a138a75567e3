//! Who plays whom, in which games and seats.

mod seating;

pub(crate) use seating::seating;

use crate::record::{EntrantId, Lineup};
use crate::seed::{Purpose, Seed};

/// A run of games played by the same player objects: the unit of batching, threads, resume and shards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Series {
    /// From 0, through the whole run.
    pub index: u64,
    /// The number of its first game.
    pub first_game: u64,
    pub games: u64,
    pub members: Lineup,
    /// How many games these members played before, which is where their seatings go on from.
    pub first_seating: u64,
    /// Its first games that are already recorded. They are played again only to rebuild the objects.
    pub recorded: u64,
}

impl Series {
    pub fn contains(&self, game: u64) -> bool {
        (self.first_game..self.first_game + self.games).contains(&game)
    }
}

/// All `entrants` at one table, for `games` games in series of `length`.
pub(crate) fn single_table(
    entrants: usize,
    games: u64,
    length: u64,
    seed: Seed,
) -> impl ExactSizeIterator<Item = Series> + Clone + Send {
    let mut members: Lineup = (0..entrants).map(EntrantId::new).collect();
    // Otherwise the first player listed would start every short match.
    seed.rng(Purpose::Schedule, 0).shuffle(&mut members);
    (0..games.div_ceil(length) as usize).map(move |index| {
        let before = index as u64 * length;
        Series {
            index: index as u64,
            first_game: before + 1,
            games: length.min(games - before),
            members: members.clone(),
            first_seating: before,
            recorded: 0,
        }
    })
}
