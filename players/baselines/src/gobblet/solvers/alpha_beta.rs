//! The first two references: alpha-beta without a table.

use super::sort;
use games::gobblet::Color;
use games::gobblet::search::{BLACK_WINS, Node, Solver, Visit, WHITE_WINS};

/// Alpha-beta with the moves in the course's order. Its counts are the course's.
#[derive(Default)]
pub struct Plain;

impl Solver for Plain {
    fn name(&self) -> &str {
        "plain"
    }

    fn solve(&mut self, root: &Node<'_>) -> i32 {
        AlphaBeta::PLAIN.solve(root)
    }
}

/// Alpha-beta with the best-looking move first.
#[derive(Default)]
pub struct Sorted;

impl Solver for Sorted {
    fn name(&self) -> &str {
        "sorted"
    }

    fn solve(&mut self, root: &Node<'_>) -> i32 {
        AlphaBeta { sorted: true, ..AlphaBeta::PLAIN }.solve(root)
    }
}

/// The value if a won position were worth only its evaluation, as many solutions of the task have it.
pub fn finite_value(root: &Node<'_>) -> i32 {
    AlphaBeta { sorted: true, finite: true, ..AlphaBeta::PLAIN }.solve(root)
}

/// The value by [`Plain`], unless that takes more than so many visits.
pub fn plain_within(root: &Node<'_>, visits: u64) -> Option<i32> {
    AlphaBeta { visits_left: visits, ..AlphaBeta::PLAIN }.search(root, BLACK_WINS, WHITE_WINS)
}

struct AlphaBeta {
    sorted: bool,
    finite: bool,
    visits_left: u64,
}

impl AlphaBeta {
    const PLAIN: AlphaBeta = AlphaBeta { sorted: false, finite: false, visits_left: u64::MAX };

    fn solve(mut self, root: &Node<'_>) -> i32 {
        self.search(root, BLACK_WINS, WHITE_WINS).expect("no search makes 2⁶⁴ visits")
    }

    fn search(&mut self, node: &Node<'_>, mut alpha: i32, mut beta: i32) -> Option<i32> {
        self.visits_left = self.visits_left.checked_sub(1)?;
        let mut children = match node.visit() {
            Visit::Leaf(_) if self.finite => return Some(node.evaluation()),
            Visit::Leaf(value) => return Some(value),
            Visit::Children(children) => children,
        };
        if self.sorted {
            sort(node, &mut children);
        }
        let maximising = node.to_move() == Color::White;
        let mut best = if maximising { BLACK_WINS } else { WHITE_WINS };
        for child in &children {
            let value = self.search(child, alpha, beta)?;
            if maximising {
                best = best.max(value);
                alpha = alpha.max(best);
            } else {
                best = best.min(value);
                beta = beta.min(best);
            }
            if alpha >= beta {
                break;
            }
        }
        Some(best)
    }
}
