//! Solvers for the search task: the three references that it is graded against, and our best.

mod alpha_beta;
mod best;
mod history;
mod negascout;
mod table;
#[cfg(test)]
mod tests;

pub use alpha_beta::{Plain, Sorted, finite_value, plain_within};
pub use best::Best;
pub use negascout::Negascout;

use crate::Builtin;
use games::gobblet::Color;
use games::gobblet::search::{Adapter, Exam, Node};

/// The built-in solvers, from the most visits to the fewest.
pub const SOLVERS: &[Builtin<Exam>] = &[
    Builtin::rung::<Adapter<Plain>>("plain", "alpha-beta, with moves in the course's order"),
    Builtin::rung::<Adapter<Sorted>>("sorted", "alpha-beta, with the best-looking move first"),
    Builtin::rung::<Adapter<Negascout>>("negascout", "Negascout with sorted moves and a transposition table"),
    Builtin::rung::<Adapter<Best>>("best", "null windows, shared refutations and learned move order"),
];

/// A value from the side of whoever is to move. It is wide, as a loss has no negative in an `i32`.
type Score = i64;

/// Beyond every value.
const INFINITY: Score = 1 << 32;

/// Turns White's value into that of the side to move at `node`, and back.
fn sign(node: &Node<'_>) -> Score {
    if node.to_move() == Color::White { 1 } else { -1 }
}

/// The least and the greatest score at `node`. Reaching a win ends a search, as nothing beats it.
fn full_window(node: &Node<'_>) -> (Score, Score) {
    let [first, second] = [i32::MIN, i32::MAX].map(|value| sign(node) * Score::from(value));
    (first.min(second), first.max(second))
}

/// Puts the children that look best for the mover at `node` first. Equal ones keep their order.
fn sort(node: &Node<'_>, children: &mut [Node<'_>]) {
    children.sort_by_cached_key(|child| -sign(node) * Score::from(child.estimate()));
}
