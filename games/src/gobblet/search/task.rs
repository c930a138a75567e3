//! One position to solve, and the ways to run a search on it.

use super::java_random::JavaRandom;
use super::log::Log;
use super::node::Tree;
use super::{Node, Solver};
use crate::gobblet::Position;
use player_abi::{Illegal, Message, Rng};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The deepest search that a task can ask for.
pub const MAX_DEPTH: u8 = 8;
/// The longest random opening that a task can ask for.
pub const MAX_RANDOM_MOVES: u16 = 10_000;

/// A position, named by the random opening that leads to it, and how deep to search it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "Unchecked", into = "Unchecked")]
pub struct Task {
    seed: i32,
    random_moves: u16,
    depth: u8,
}

/// A position, named by the random opening that leads to it, and how deep to search it.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(expecting = "an object with seed, random_moves and depth")]
struct Unchecked {
    seed: i64,
    random_moves: i64,
    depth: i64,
}

/// A position's value, and what it cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Solution {
    /// The value, from White's side.
    pub value: i32,
    /// The number of visits.
    pub nodes: u64,
}

/// Why three numbers are not a task.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadTask(String);

impl fmt::Display for BadTask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadTask {}

impl Task {
    /// The course's three sample positions.
    pub const SAMPLES: [Task; 3] = [
        Task { seed: 0, random_moves: 12, depth: 3 },
        Task { seed: 10, random_moves: 10, depth: 5 },
        Task { seed: 20, random_moves: 12, depth: 5 },
    ];

    /// A task, if the seed fits in 32 bits and the rest within [`MAX_RANDOM_MOVES`] and [`MAX_DEPTH`].
    pub fn new(seed: i64, random_moves: i64, depth: i64) -> Result<Task, BadTask> {
        let check = |name: &str, number: i64, min: i64, max: i64| {
            let error = || BadTask(format!("{name} must be from {min} to {max}, not {number}"));
            (min..=max).contains(&number).then_some(number).ok_or_else(error)
        };
        Ok(Task {
            seed: check("seed", seed, i32::MIN.into(), i32::MAX.into())? as i32,
            random_moves: check("random_moves", random_moves, 0, MAX_RANDOM_MOVES.into())? as u16,
            depth: check("depth", depth, 0, MAX_DEPTH.into())? as u8,
        })
    }

    /// A task with a random seed, and 8 to 16 random moves.
    ///
    /// # Panics
    /// If `depth` is above [`MAX_DEPTH`].
    pub fn draw(rng: &mut Rng, depth: u8) -> Task {
        assert!(depth <= MAX_DEPTH, "the depth is at most {MAX_DEPTH}");
        Task { seed: rng.next_u64() as i32, random_moves: 8 + rng.below(9) as u16, depth }
    }

    /// The seed of the random opening.
    pub fn seed(self) -> i32 {
        self.seed
    }

    /// The moves in the random opening, both sides' counted.
    pub fn random_moves(self) -> u16 {
        self.random_moves
    }

    /// The moves to look ahead, both sides' counted.
    pub fn depth(self) -> u8 {
        self.depth
    }

    /// Where the search starts.
    pub fn position(self) -> Position {
        self.tree(None).position
    }

    /// Runs a search from the root, and gives its result and its number of visits. Nothing is checked.
    pub fn count<T>(self, search: impl FnOnce(&Node<'_>) -> T) -> (T, u64) {
        let tree = self.tree(None);
        (search(&Node::root(&tree)), tree.visits.get())
    }

    /// Runs a solver, and checks its proof as the referee does.
    ///
    /// # Panics
    /// If it makes more than [`MAX_VISITS`](super::MAX_VISITS).
    pub fn solve(self, solver: &mut impl Solver) -> Result<Solution, Illegal> {
        let (value, log) = self.logged(solver);
        self.check(value, &log)
    }

    /// A solver's value, and the log of its visits.
    pub(super) fn logged(self, solver: &mut impl Solver) -> (i32, Vec<u8>) {
        let tree = self.tree(Some(Log::default()));
        let value = solver.solve(&Node::root(&tree));
        (value, tree.log.unwrap_or_default().into_inner().into_bytes())
    }

    pub(super) fn tree(self, log: Option<Log>) -> Tree {
        let mut random = JavaRandom::new(self.seed);
        Tree::new(self.random_moves.into(), self.depth, log, |moves| random.below(moves.len()))
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seed {}, {} random moves, depth {}", self.seed, self.random_moves, self.depth)
    }
}

impl TryFrom<Unchecked> for Task {
    type Error = BadTask;

    fn try_from(task: Unchecked) -> Result<Task, BadTask> {
        Task::new(task.seed, task.random_moves, task.depth)
    }
}

impl From<Task> for Unchecked {
    fn from(task: Task) -> Unchecked {
        Unchecked { seed: task.seed.into(), random_moves: task.random_moves.into(), depth: task.depth.into() }
    }
}

impl Message for Task {}
