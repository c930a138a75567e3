//! Squares, moves and positions as text.

use super::{Board, Color, Move, Piece, Position, Reserve, Size, Source, Square, Squares, Stack};
use std::fmt;
use std::str::FromStr;

/// Why a text is not a square, a move or a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadNotation(String);

impl BadNotation {
    /// Quotes only the start of `text`, which may be long and anyone's.
    fn new(text: &str, expected: &str) -> BadNotation {
        BadNotation(format!("{:?} is not {expected}", text.chars().take(80).collect::<String>()))
    }
}

impl fmt::Display for BadNotation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadNotation {}

impl FromStr for Square {
    type Err = BadNotation;

    fn from_str(text: &str) -> Result<Square, BadNotation> {
        let square = match text.as_bytes() {
            [column @ b'a'..=b'd', row @ b'1'..=b'4'] => Square::new((row - b'1').into(), (column - b'a').into()),
            _ => None,
        };
        square.ok_or_else(|| BadNotation::new(text, "a square from a1 to d4"))
    }
}

impl FromStr for Move {
    type Err = BadNotation;

    fn from_str(text: &str) -> Result<Move, BadNotation> {
        let step = text.split_once('-').and_then(|(from, to)| {
            let from = match from.as_bytes() {
                [b'r', stack @ b'1'..=b'3'] => Source::Reserve(Stack::ALL[usize::from(stack - b'1')]),
                _ => Source::Board(from.parse().ok()?),
            };
            Some(Move { from, to: to.parse().ok()? })
        });
        step.ok_or_else(|| BadNotation::new(text, "a move such as \"r1-a1\" or \"c4-b3\""))
    }
}

impl FromStr for Position {
    type Err = BadNotation;

    fn from_str(text: &str) -> Result<Position, BadNotation> {
        let [board, white, black, to_move] = exactly(text.split_whitespace()).ok_or_else(|| {
            BadNotation::new(text, "a position: the board, White's stacks, Black's stacks, and w or b")
        })?;
        let to_move = match to_move {
            "w" => Color::White,
            "b" => Color::Black,
            _ => return Err(BadNotation::new(to_move, "a side to move: w or b")),
        };
        let position =
            Position { board: read_board(board)?, reserves: [read_reserve(white)?, read_reserve(black)?], to_move };
        check_pieces(&position).map(|()| position)
    }
}

fn exactly<'a, const N: usize>(parts: impl Iterator<Item = &'a str>) -> Option<[&'a str; N]> {
    parts.take(N + 1).collect::<Vec<_>>().try_into().ok()
}

fn read_board(text: &str) -> Result<Board, BadNotation> {
    let rows: [_; 4] = exactly(text.split('/')).ok_or_else(|| BadNotation::new(text, "four rows joined by /"))?;
    let mut board = Board::default();
    let mut squares = Squares::ALL.iter();
    for row in rows {
        let piles: [_; 4] = exactly(row.split(',')).ok_or_else(|| BadNotation::new(row, "four piles joined by ,"))?;
        for (pile, square) in piles.into_iter().zip(&mut squares).filter(|&(pile, _)| pile != ".") {
            read_pile(pile, square, &mut board).ok_or_else(|| {
                BadNotation::new(pile, &format!("a pile for {square}: a dot, or pieces of rising size such as W2B3"))
            })?;
        }
    }
    Ok(board)
}

fn read_pile(text: &str, square: Square, board: &mut Board) -> Option<()> {
    for letters in text.as_bytes().chunks(2) {
        let (color, digit) = match letters {
            [b'W', digit] => (Color::White, digit),
            [b'B', digit] => (Color::Black, digit),
            _ => return None,
        };
        let size = Size::new(digit.wrapping_sub(b'0')).filter(|&size| board.open_to(size).contains(square))?;
        board.toggle(Piece { color, size }, square);
    }
    (!text.is_empty()).then_some(())
}

fn read_reserve(text: &str) -> Result<Reserve, BadNotation> {
    let digits = <[u8; 3]>::try_from(text.as_bytes()).ok().filter(|digits| digits.iter().all(|d| b"01234".contains(d)));
    let digits = digits.ok_or_else(|| BadNotation::new(text, "three stack heights from 0 to 4, such as 442"))?;
    Ok(Reserve(digits.map(|digit| digit - b'0')))
}

fn check_pieces(position: &Position) -> Result<(), BadNotation> {
    for color in Color::ALL {
        for size in Size::ALL {
            let played = position.board.squares_of(Piece { color, size }).len();
            let waiting = Stack::ALL.iter().filter(|&&stack| position.reserve(color).top(stack) >= Some(size)).count();
            if played + waiting != Stack::ALL.len() {
                return Err(BadNotation(format!(
                    "{color} must have three pieces of size {size}, but has {played} on the board and {waiting} in the stacks"
                )));
            }
        }
    }
    Ok(())
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in Squares::ALL.iter() {
            if square.index() > 0 {
                f.write_str(if square.column() == 0 { "/" } else { "," })?;
            }
            if self.board.empty().contains(square) {
                f.write_str(".")?;
            }
            self.board.pile(square).try_for_each(|piece| piece.fmt(f))?;
        }
        for Reserve([first, second, third]) in self.reserves {
            write!(f, " {first}{second}{third}")?;
        }
        f.write_str(if self.to_move == Color::White { " w" } else { " b" })
    }
}
