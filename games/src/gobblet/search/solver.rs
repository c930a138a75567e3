//! The trait that students implement, and the adapter that calls it.

use super::{Answer, Exam, Node, Task, Verdict};
use player_abi::{Agent, Context, Setup};

/// A solver for the search task. Each position gets a new object.
pub trait Solver {
    /// The name that you would like.
    fn name(&self) -> &str;

    /// The exact value of `root`, from White's side. The nodes that you visit must prove it.
    fn solve(&mut self, root: &Node<'_>) -> i32;
}

/// Seats a [`Solver`] in an [`Exam`]. It counts and logs the visits.
#[derive(Default)]
pub struct Adapter<S> {
    /// The solver.
    pub solver: S,
}

impl<S: Solver> Agent for Adapter<S> {
    type Game = Exam;

    fn name(&self) -> &str {
        self.solver.name()
    }

    fn init(&mut self, _: &Setup, _: &Context<'_>) {}

    fn new_game(&mut self, _: &Context<'_>) {}

    fn notify(&mut self, _: Verdict, _: &Context<'_>) {}

    fn act(&mut self, task: Task, cx: &Context<'_>) -> Answer {
        cx.enter("solve");
        let (value, log) = task.logged(&mut self.solver);
        Answer::Solved { value, log }
    }
}
