//! A move, and how it crosses the boundary.

use super::{Square, Stack};
use arrayvec::ArrayVec;
use player_abi::Message;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// Twelve pieces, and sixteen squares for each.
pub(super) const MAX_MOVES: usize = 192;

/// A list with room for the moves of any position.
pub type Moves = ArrayVec<Move, MAX_MOVES>;

/// Where a piece is taken from.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Source {
    /// The top of a pile on the board.
    Board(Square),
    /// The top of one of the mover's own stacks.
    Reserve(Stack),
}

impl Source {
    /// How many there are.
    pub const COUNT: usize = 19;

    /// For indexing a list: the squares come first, then the stacks.
    #[inline]
    pub const fn index(self) -> usize {
        match self {
            Source::Board(square) => square.index(),
            Source::Reserve(stack) => 16 + stack as usize,
        }
    }

    #[inline]
    fn from_index(index: usize) -> Option<Source> {
        match Square::new(index / 4, index % 4) {
            Some(square) => Some(Source::Board(square)),
            None => Stack::ALL.get(index - 16).copied().map(Source::Reserve),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Source::Board(square) => square.fmt(f),
            Source::Reserve(stack) => stack.fmt(f),
        }
    }
}

/// A move. As text and in JSON it is `r1-a1` from the reserve, or `c4-b3` on the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String"))]
pub struct Move {
    /// Where the piece is.
    pub from: Source,
    /// Where it goes.
    pub to: Square,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Move {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            [self.from.index() as u8, self.to.index() as u8].serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Move {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Move, D::Error> {
        if deserializer.is_human_readable() {
            return String::deserialize(deserializer)?.parse().map_err(D::Error::custom);
        }
        match <[u8; 2]>::deserialize(deserializer)?.map(|index| Source::from_index(index.into())) {
            [Some(from), Some(Source::Board(to))] => Ok(Move { from, to }),
            _ => Err(D::Error::custom("no such square")),
        }
    }
}

impl Message for Move {}
