//! A solver for the Gobblet search task: plain alpha-beta. Start from here, and make it visit less.

use games::gobblet::Color;
use games::gobblet::search::{BLACK_WINS, Node, Solver, Visit, WHITE_WINS};

/// Each position gets a new object. A table from `node.key()` to what you know of it belongs here.
#[derive(Default)]
struct MySolver {}

impl Solver for MySolver {
    fn name(&self) -> &str {
        "gobblet-solver"
    }

    fn solve(&mut self, root: &Node<'_>) -> i32 {
        self.search(root, BLACK_WINS, WHITE_WINS)
    }
}

impl MySolver {
    // Values are from White's side. If you turn to negamax, use `i64`: `-BLACK_WINS` overflows.
    fn search(&mut self, node: &Node<'_>, mut alpha: i32, mut beta: i32) -> i32 {
        // Each visit adds one to your count.
        let children = match node.visit() {
            Visit::Leaf(value) => return value,
            Visit::Children(children) => children,
        };
        // A child's `estimate()` is free, and good for sorting. But a value that you return must
        // come from visits, even at a leaf: the referee checks that they prove it.
        let white = node.to_move() == Color::White;
        let mut best = if white { BLACK_WINS } else { WHITE_WINS };
        for child in &children {
            let value = self.search(child, alpha, beta);
            if white {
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

games::gobblet::search::export_solver!(MySolver);

#[cfg(test)]
mod tests {
    use super::MySolver;
    use games::gobblet::search::Task;

    // `solve` checks the proof as the referee does, and says where it fails.
    #[test]
    fn proves_the_value_of_the_small_sample() {
        let solution = Task::SAMPLES[0].solve(&mut MySolver::default()).unwrap();
        assert_eq!(solution.value, -329);
        assert!(solution.nodes <= 19_283, "plain alpha-beta needs no more");
    }
}
