//! The course's evaluation of a board.

use crate::gobblet::{Board, Color, Piece, Size, Squares};

/// A direction, as the distance between neighbours' indexes and the squares with a next neighbour.
const DIRECTIONS: [(u32, u16); 4] = [(1, 0x7777), (4, 0x0fff), (5, 0x0421), (3, 0x0248)];
/// A line multiplies a square by 1, 10, 20 or 1000, by the length of its run. These are the steps.
const RUN_STEPS: [i32; 3] = [9, 10, 980];

/// How good the board is for White. Covered pieces count in full, for their own side.
pub(super) fn evaluate(board: Board) -> i32 {
    let diagonals = Squares::FALLING | Squares::RISING;
    let mut worth = [0; 16];
    let mut total = 0;
    for (color, sign) in [(Color::White, 1), (Color::Black, -1)] {
        for size in Size::ALL {
            for square in board.squares_of(Piece { color, size }).iter() {
                let (weight, lines) = if diagonals.contains(square) { (2, 3) } else { (1, 2) };
                let piece_worth = sign * i32::from(size.get()) * weight;
                worth[square.index()] += piece_worth;
                total += piece_worth * lines;
            }
        }
    }
    for color in Color::ALL {
        let Squares(owned) = board.owned(color);
        for (distance, has_next) in DIRECTIONS {
            // Each round finds the first squares of runs one longer, and then the runs themselves.
            let mut starts = owned & has_next & owned >> distance;
            for (length, step) in (2..).zip(RUN_STEPS) {
                if starts == 0 {
                    break;
                }
                let runs = Squares((0..length).fold(0, |runs, offset| runs | starts << (offset * distance)));
                total += step * runs.iter().map(|square| worth[square.index()]).sum::<i32>();
                starts &= starts >> distance;
            }
        }
    }
    total
}
