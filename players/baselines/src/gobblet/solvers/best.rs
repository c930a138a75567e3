//! Our best solver: MTD(f) that asks its table before each visit.
//!
//! Every score that it passes up comes from a visit, or from the table of earlier visits. The
//! children's evaluations decide only the order in which they are tried.

use super::history::History;
use super::table::Table;
use super::{INFINITY, Score, full_window, sign};
use games::gobblet::search::{Node, Solver, Visit};

/// Closes in on the value with a series of yes-or-no searches, which share one table.
#[derive(Default)]
pub struct Best {
    table: Table,
    history: History,
}

impl Solver for Best {
    fn name(&self) -> &str {
        "best"
    }

    fn solve(&mut self, root: &Node<'_>) -> i32 {
        *self = Best::default();
        let (loss, win) = full_window(root);
        let mut goal = (sign(root) * Score::from(root.estimate())).max(loss + 1);
        loop {
            let bound = self.test(root, goal);
            if bound == loss || bound == win || self.table.get(root.key()).exact().is_some() {
                return (sign(root) * bound) as i32;
            }
            goal = if bound >= goal { bound + 1 } else { bound };
        }
    }
}

impl Best {
    /// Can the mover get `goal`? A score that reaches it is a lower bound, and any other an upper bound.
    fn test(&mut self, node: &Node<'_>, goal: Score) -> Score {
        match node.visit() {
            Visit::Leaf(value) => {
                let score = sign(node) * Score::from(value);
                self.table.set_exact(node.key(), score);
                score
            }
            Visit::Children(children) => {
                let score = self.test_children(node, children, goal);
                self.table.narrow(node.key(), score, goal - 1, goal);
                score
            }
        }
    }

    fn test_children(&mut self, node: &Node<'_>, mut children: Vec<Node<'_>>, goal: Score) -> Score {
        // A child that the table settles costs nothing, and may spare all the others.
        let mut best = -INFINITY;
        children.retain(|child| self.recall(child, goal).inspect(|&score| best = best.max(score)).is_none());
        if best >= goal {
            return best;
        }
        self.history.sort(node, &mut children, goal);
        for child in &children {
            // An equal stack, or a way through an earlier child, may have settled this one meanwhile.
            best = best.max(self.recall(child, goal).unwrap_or_else(|| -self.test(child, 1 - goal)));
            if best >= goal {
                self.history.reward(child);
                break;
            }
        }
        best
    }

    /// What moving to `child` is worth, if earlier visits tell whether it reaches `goal`.
    fn recall(&self, child: &Node<'_>, goal: Score) -> Option<Score> {
        self.table.get(child.key()).answer(-goal, 1 - goal).map(|score| -score)
    }
}
