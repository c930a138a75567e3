//! A solver that visits honestly, but thinks that Black too wants the greatest value.

use games::gobblet::search::{Node, Solver, Visit};

#[derive(Default)]
struct Wrong;

impl Solver for Wrong {
    fn name(&self) -> &str {
        "wrong"
    }

    fn solve(&mut self, node: &Node<'_>) -> i32 {
        match node.visit() {
            Visit::Leaf(value) => value,
            Visit::Children(children) => children.iter().map(|child| self.solve(child)).max().unwrap(),
        }
    }
}

games::gobblet::search::export_solver!(Wrong);
