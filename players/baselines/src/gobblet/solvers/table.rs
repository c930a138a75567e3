//! A transposition table: what visits have shown about each key.

use super::{INFINITY, Score};
use games::gobblet::search::Key;
use rustc_hash::FxHashMap;

/// Where a node's score is known to lie.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) lower: Score,
    pub(super) upper: Score,
}

impl Bounds {
    const UNKNOWN: Bounds = Bounds { lower: -INFINITY, upper: INFINITY };

    pub(super) fn exact(self) -> Option<Score> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// What a search between `alpha` and `beta` would return, if that is known already.
    pub(super) fn answer(self, alpha: Score, beta: Score) -> Option<Score> {
        if self.lower >= beta || self.exact().is_some() {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }
}

/// A key covers the depth and any repetition that matters, so every entry can be trusted.
#[derive(Default)]
pub(super) struct Table(FxHashMap<Key, Bounds>);

impl Table {
    pub(super) fn get(&self, key: Key) -> Bounds {
        self.0.get(&key).copied().unwrap_or(Bounds::UNKNOWN)
    }

    pub(super) fn set_exact(&mut self, key: Key, score: Score) {
        self.0.insert(key, Bounds { lower: score, upper: score });
    }

    /// Notes that a search between `alpha` and `beta` returned `score`.
    pub(super) fn narrow(&mut self, key: Key, score: Score, alpha: Score, beta: Score) {
        let bounds = self.0.entry(key).or_insert(Bounds::UNKNOWN);
        if score > alpha {
            bounds.lower = bounds.lower.max(score);
        }
        if score < beta {
            bounds.upper = bounds.upper.min(score);
        }
    }
}
