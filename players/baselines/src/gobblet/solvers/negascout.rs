//! The third reference.

use super::table::Table;
use super::{INFINITY, Score, full_window, sign, sort};
use games::gobblet::search::{Node, Solver, Visit};

/// Negascout with sorted moves and a transposition table, as a textbook has it: the table is
/// consulted inside a call, so an answer from it costs a visit.
#[derive(Default)]
pub struct Negascout {
    table: Table,
}

impl Solver for Negascout {
    fn name(&self) -> &str {
        "negascout"
    }

    fn solve(&mut self, root: &Node<'_>) -> i32 {
        self.table = Table::default();
        let (alpha, beta) = full_window(root);
        (sign(root) * self.search(root, alpha, beta)) as i32
    }
}

impl Negascout {
    fn search(&mut self, node: &Node<'_>, alpha: Score, beta: Score) -> Score {
        let mut children = match node.visit() {
            Visit::Leaf(value) => return sign(node) * Score::from(value),
            Visit::Children(children) => children,
        };
        let key = node.key();
        if let Some(score) = self.table.get(key).answer(alpha, beta) {
            return score;
        }
        sort(node, &mut children);
        let mut best = -INFINITY;
        for (index, child) in children.iter().enumerate() {
            let floor = alpha.max(best);
            let scouting = index > 0 && child.depth() > 0;
            let mut score = -self.search(child, if scouting { -floor - 1 } else { -beta }, -floor);
            if scouting && floor < score && score < beta {
                score = -self.search(child, -beta, -score);
            }
            best = best.max(score);
            if best >= beta {
                break;
            }
        }
        self.table.narrow(key, best, alpha, beta);
        best
    }
}
