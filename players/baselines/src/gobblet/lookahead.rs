//! The upper rungs: alpha-beta to a fixed depth, so that a game depends on the seed alone.

use games::gobblet::{Color, Gobblet, Move, Moves, Player, Position, Size, Source, Squares, Stack};
use games::{Rng, Setup};

const WIN: i32 = 1_000_000;

/// Looks `PLIES` moves ahead, both sides' counted, and picks at random among the best moves.
#[derive(Default)]
pub struct Lookahead<const PLIES: u8> {
    rng: Rng,
}

impl<const PLIES: u8> Player for Lookahead<PLIES> {
    fn name(&self) -> &str {
        match PLIES {
            0 | 1 => "greedy",
            2 => "careful",
            _ => "planner",
        }
    }

    fn init(&mut self, setup: &Setup) {
        self.rng = Rng::new(setup.seed);
    }

    fn choose_move(&mut self, game: &Gobblet) -> Move {
        let position = game.position();
        let mut moves = distinct_moves(position);
        self.rng.shuffle(&mut moves);
        sort_by_promise(position, &mut moves);
        let (mut best, mut alpha) = (moves[0], -2 * WIN);
        for step in moves {
            let value = -negamax(game, &position.after(step), PLIES.saturating_sub(1), -2 * WIN, -alpha);
            if value > alpha {
                (best, alpha) = (step, value);
            }
        }
        best
    }
}

/// The value for the side to move. A quicker win is worth more, so that a won game gets finished.
fn negamax(game: &Gobblet, position: &Position, plies: u8, mut alpha: i32, beta: i32) -> i32 {
    if let Some(winner) = position.winner() {
        return (WIN + i32::from(plies)) * if winner == position.to_move() { 1 } else { -1 };
    }
    if game.occurrences(position) >= 2 {
        return 0;
    }
    if plies == 0 {
        return advantage(position);
    }
    let mut moves = distinct_moves(position);
    if plies > 1 {
        sort_by_promise(position, &mut moves);
    }
    for step in moves {
        alpha = alpha.max(-negamax(game, &position.after(step), plies - 1, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// The legal moves, with only the first of equal stacks.
fn distinct_moves(position: &Position) -> Moves {
    let reserve = position.reserve(position.to_move());
    let mut moves = position.legal_moves();
    moves.retain(|step| match step.from {
        Source::Reserve(stack) => Stack::ALL[..stack as usize].iter().all(|&it| reserve.top(it) != reserve.top(stack)),
        Source::Board(_) => true,
    });
    moves
}

/// First the moves that leave the other side the least.
fn sort_by_promise(position: &Position, moves: &mut Moves) {
    moves.sort_by_cached_key(|&step| advantage(&position.after(step)));
}

fn advantage(position: &Position) -> i32 {
    strength(position, position.to_move()) - strength(position, !position.to_move())
}

/// Rewards pieces that share a line, far more while no largest piece of the other side blocks it.
fn strength(position: &Position, color: Color) -> i32 {
    const OPEN_LINE: [i32; 5] = [0, 2, 8, 30, 1000];
    const BLOCKED_LINE: [i32; 5] = [0, 1, 3, 8, 1000];
    let board = position.board();
    let [_, _, large, largest] = Size::ALL;
    let owned = board.owned(color);
    let walls = !owned & !board.open_to(largest);
    let lines = Squares::LINES.into_iter().map(|line| {
        let worth = if (line & walls).is_empty() { OPEN_LINE } else { BLOCKED_LINE };
        worth[(line & owned).len()]
    });
    lines.sum::<i32>() + 4 * (owned & !board.open_to(large)).len() as i32
}
