//! A solver whose values are right, but that visits only the best-looking leaf below each node.

use games::gobblet::Color;
use games::gobblet::search::{Node, Solver, Visit};

#[derive(Default)]
struct Skipping;

impl Solver for Skipping {
    fn name(&self) -> &str {
        "skipping"
    }

    fn solve(&mut self, node: &Node<'_>) -> i32 {
        let mut children = match node.visit() {
            Visit::Leaf(value) => return value,
            Visit::Children(children) => children,
        };
        let merit = |value: i32| if node.to_move() == Color::White { value } else { !value };
        if node.depth() == 1 {
            children.sort_by_key(|child| !merit(child.estimate()));
            children.truncate(1);
        }
        children.iter().map(|child| self.solve(child)).max_by_key(|&value| merit(value)).unwrap()
    }
}

games::gobblet::search::export_solver!(Skipping);
