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
        AlphaBeta { sorted: false, finite: false }.search(root, BLACK_WINS, WHITE_WINS)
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
        AlphaBeta { sorted: true, finite: false }.search(root, BLACK_WINS, WHITE_WINS)
    }
}

/// The value if a won position were worth only its evaluation, as many solutions of the task have it.
pub fn finite_value(root: &Node<'_>) -> i32 {
    AlphaBeta { sorted: true, finite: true }.search(root, BLACK_WINS, WHITE_WINS)
}

#[derive(Clone, Copy)]
struct AlphaBeta {
    sorted: bool,
    finite: bool,
}

impl AlphaBeta {
    fn search(self, node: &Node<'_>, mut alpha: i32, mut beta: i32) -> i32 {
        let mut children = match node.visit() {
            Visit::Leaf(_) if self.finite => return node.evaluation(),
            Visit::Leaf(value) => return value,
            Visit::Children(children) => children,
        };
        if self.sorted {
            sort(node, &mut children);
        }
        let maximising = node.to_move() == Color::White;
        let mut best = if maximising { BLACK_WINS } else { WHITE_WINS };
        for child in &children {
            let value = self.search(child, alpha, beta);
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
        best
    }
}
