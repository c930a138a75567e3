//! Places on the hexagonal grid.

use std::fmt;

/// A hexagon in axial coordinates: `q` grows to the right, `r` downwards, and `(0,0)` is the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column.
    pub q: i8,
    /// The position in the column.
    pub r: i8,
}

impl Cell {
    /// The steps to the six neighbours, as `(q, r)`, clockwise from straight up.
    pub const DIRECTIONS: [(i8, i8); 6] = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)];

    /// The cell `(q, r)`.
    #[inline]
    pub const fn new(q: i8, r: i8) -> Cell {
        Cell { q, r }
    }

    /// The steps from here to `other`.
    #[inline]
    pub fn distance(self, other: Cell) -> usize {
        let (q, r) = (isize::from(self.q) - isize::from(other.q), isize::from(self.r) - isize::from(other.r));
        q.abs().max(r.abs()).max((q + r).abs()).unsigned_abs()
    }

    /// The steps from here to the centre.
    #[inline]
    pub fn ring(self) -> usize {
        self.distance(Cell::new(0, 0))
    }

    /// The six cells that touch this one, on the board or not, in the order of [`Cell::DIRECTIONS`].
    #[inline]
    pub fn neighbours(self) -> [Cell; 6] {
        Cell::DIRECTIONS.map(|(q, r)| Cell::new(self.q.saturating_add(q), self.r.saturating_add(r)))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.q, self.r)
    }
}
