//! Moves under the course's rules, which are looser than the official ones and fix an order.

use crate::gobblet::moves::MAX_MOVES;
use crate::gobblet::{Color, Move, Position, Size, Source, Squares, Stack};
use arrayvec::ArrayVec;
use std::sync::LazyLock;

/// Every move with the size of its piece, in the course's order. Any piece may cover any smaller
/// one, even from the reserve.
pub(super) fn moves(position: &Position) -> ArrayVec<(Move, Size), MAX_MOVES> {
    let mut moves = ArrayVec::new();
    let mut add = |from| {
        if let Some(size) = position.size_at(from) {
            moves.extend(position.board.open_to(size).iter().map(|to| (Move { from, to }, size)));
        }
    };
    let owned = position.board.owned(position.to_move);
    // The course keeps White's stacks in a fifth row, and Black's in a fifth column.
    for (row, &squares) in Squares::LINES[..4].iter().enumerate() {
        (owned & squares).iter().map(Source::Board).for_each(&mut add);
        let stacks = match (position.to_move, row) {
            (Color::White, 3) => &Stack::ALL[..],
            (Color::Black, 0..3) => &Stack::ALL[row..=row],
            _ => &[],
        };
        stacks.iter().copied().map(Source::Reserve).for_each(&mut add);
    }
    moves
}

/// The course's hash of a board. Its third occurrence draws, even where different boards share it.
///
/// The default is that of the empty board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BoardHash(pub(super) u64);

/// What a square's pieces are multiplied by, indexed by source. The reserves do not count.
const WEIGHTS: [u64; Source::COUNT] = {
    let mut weights = [0; Source::COUNT];
    let mut square = 0;
    while square < 16 {
        weights[square] = 31u64.wrapping_pow(15 - square as u32);
        square += 1;
    }
    weights
};

impl BoardHash {
    /// The hash once `color` has moved a piece of this size.
    #[inline]
    pub(super) fn after(self, color: Color, size: Size, step: Move) -> BoardHash {
        let change = WEIGHTS[step.to.index()].wrapping_sub(WEIGHTS[step.from.index()]);
        BoardHash(self.0.wrapping_add(change << (4 * color as usize + size.index())))
    }

    /// False if no move by `color`, on any board, turns this hash into `other`.
    pub(super) fn may_become(self, other: BoardHash, color: Color) -> bool {
        static CHANGES: LazyLock<[Vec<BoardHash>; 2]> = LazyLock::new(|| Color::ALL.map(every_change));
        CHANGES[color as usize].binary_search(&BoardHash(other.0.wrapping_sub(self.0))).is_ok()
    }
}

fn every_change(color: Color) -> Vec<BoardHash> {
    let sources = Squares::ALL.iter().map(Source::Board).chain([Source::Reserve(Stack::R1)]);
    let steps = sources.flat_map(|from| Squares::ALL.iter().map(move |to| Move { from, to }));
    let mut changes: Vec<BoardHash> = steps
        .filter(|step| step.from != Source::Board(step.to))
        .flat_map(|step| Size::ALL.map(|size| BoardHash::default().after(color, size, step)))
        .collect();
    changes.sort_unstable();
    changes
}
