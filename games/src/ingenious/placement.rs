//! A tile on two cells, and what it earns.

use super::{Cell, Colour, Tile};
use serde::{Deserialize, Serialize};
use std::fmt;

/// One colour on one cell. In JSON it is `[q, r, colour]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "(i8, i8, Colour)", into = "(i8, i8, Colour)")]
pub struct Half {
    /// Where it lies.
    pub cell: Cell,
    /// What it shows.
    pub colour: Colour,
}

impl From<(i8, i8, Colour)> for Half {
    #[inline]
    fn from((q, r, colour): (i8, i8, Colour)) -> Half {
        Half { cell: Cell::new(q, r), colour }
    }
}

impl From<Half> for (i8, i8, Colour) {
    #[inline]
    fn from(half: Half) -> Self {
        (half.cell.q, half.cell.r, half.colour)
    }
}

impl fmt::Display for Half {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.colour, self.cell)
    }
}

/// A tile on two cells. The order of its halves means nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "[Half; 2]")]
pub struct Placement([Half; 2]);

impl Placement {
    /// The first colour on the first cell, and the second on the second.
    #[inline]
    pub fn new(cells: [Cell; 2], colours: [Colour; 2]) -> Placement {
        Placement::from([0, 1].map(|index| Half { cell: cells[index], colour: colours[index] }))
    }

    /// Its halves, the lesser cell first.
    #[inline]
    pub const fn halves(self) -> [Half; 2] {
        self.0
    }

    /// The tile that it uses.
    #[inline]
    pub fn tile(self) -> Tile {
        Tile::new(self.0[0].colour, self.0[1].colour)
    }
}

impl From<[Half; 2]> for Placement {
    #[inline]
    fn from([one, other]: [Half; 2]) -> Placement {
        Placement(if one.cell <= other.cell { [one, other] } else { [other, one] })
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} and {}", self.0[0], self.0[1])
    }
}

/// A placement with its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Move {
    /// The tile and its cells.
    pub placement: Placement,
    /// What each half earns in its colour before the cap, in the order of the halves.
    pub points: [u8; 2],
}

impl Move {
    /// The points of both halves together.
    #[inline]
    pub fn total(self) -> u8 {
        self.points[0].saturating_add(self.points[1])
    }

    /// Each colour of the tile with its points: one entry for a double, and otherwise two.
    #[inline]
    pub fn by_colour(self) -> impl Iterator<Item = (Colour, u8)> {
        let [one, other] = self.placement.halves().map(|half| half.colour);
        let first = if one == other { self.total() } else { self.points[0] };
        std::iter::once((one, first)).chain((one != other).then_some((other, self.points[1])))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let earned = self.by_colour().filter(|&(_, points)| points > 0);
        let earned: Vec<_> = earned.map(|(colour, points)| format!("{points} {colour}")).collect();
        write!(f, "{} for {}", self.placement, if earned.is_empty() { "nothing".into() } else { earned.join(" and ") })
    }
}
