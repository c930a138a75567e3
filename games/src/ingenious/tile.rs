//! Colours, tiles and hands.

use super::{Cell, HAND_SIZE};
use arrayvec::ArrayVec;
use player_abi::Rng;
use serde::{Deserialize, Serialize};
use std::fmt;

/// One of the six colours, in the order of their start cells: clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "a colour needs no words")]
pub enum Colour {
    Blue,
    Orange,
    Yellow,
    Purple,
    Red,
    Green,
}

impl Colour {
    /// Every colour, in the order of [`Colour::index`].
    pub const ALL: [Colour; 6] = {
        use Colour::*;
        [Blue, Orange, Yellow, Purple, Red, Green]
    };

    /// A number below 6, for tables with an entry for each colour.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The cell that has this colour before play: a corner of ring 5, whatever the board's size.
    #[inline]
    pub const fn start_cell(self) -> Cell {
        let (q, r) = Cell::DIRECTIONS[self.index()];
        Cell::new(5 * q, 5 * r)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Two joined hexagons. It has no orientation: red-blue equals blue-red.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "[Colour; 2]")]
pub struct Tile([Colour; 2]);

impl Tile {
    /// The tile with these colours, which may be the same.
    #[inline]
    pub fn new(one: Colour, other: Colour) -> Tile {
        Tile([one.min(other), one.max(other)])
    }

    /// A tile as the bag makes them: each half is any colour, whatever came before.
    #[inline]
    pub fn random(rng: &mut Rng) -> Tile {
        Tile::new(*rng.choose(&Colour::ALL), *rng.choose(&Colour::ALL))
    }

    /// Its two colours.
    #[inline]
    pub const fn colours(self) -> [Colour; 2] {
        self.0
    }
}

impl From<[Colour; 2]> for Tile {
    #[inline]
    fn from([one, other]: [Colour; 2]) -> Tile {
        Tile::new(one, other)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0[0], self.0[1])
    }
}

/// Up to six tiles, in the order drawn. It reads as a slice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Hand(ArrayVec<Tile, HAND_SIZE>);

impl Hand {
    /// Each distinct way to lay one of these tiles on a given first and second cell.
    #[inline]
    pub fn orientations(&self) -> ArrayVec<[Colour; 2], { 2 * HAND_SIZE }> {
        let mut ways = ArrayVec::new();
        for &Tile([one, other]) in self.iter() {
            if !ways.contains(&[one, other]) {
                ways.push([one, other]);
                ways.extend((one != other).then_some([other, one]));
            }
        }
        ways
    }

    /// Takes out the first copy of `played`, and adds `drawn` at the end.
    #[inline]
    pub(super) fn replace(&mut self, played: Tile, drawn: Option<Tile>) {
        if let Some(position) = self.iter().position(|&tile| tile == played) {
            self.0.remove(position);
            self.0.extend(drawn);
        }
    }
}

/// Takes the first six tiles, and leaves the rest in the iterator.
impl FromIterator<Tile> for Hand {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Hand {
        Hand(tiles.into_iter().take(HAND_SIZE).collect())
    }
}

impl std::ops::Deref for Hand {
    type Target = [Tile];

    #[inline]
    fn deref(&self) -> &[Tile] {
        &self.0
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}]", self.iter().map(Tile::to_string).collect::<Vec<_>>().join(", "))
    }
}
