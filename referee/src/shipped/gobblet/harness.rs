//! The tools that read JSON and write JSON.

use anyhow::{Context, Result, anyhow, ensure};
use baselines::gobblet::solvers::{Best, Plain, finite_value};
use games::gobblet::Position;
use games::gobblet::search::{Node, Solution, Solver, Task, Visit};
use serde::{Deserialize, Serialize};

/// Each further move multiplies the time by about sixty.
const MAX_PERFT_DEPTH: usize = 6;
/// Plain alpha-beta takes minutes at this depth, and hours at the next.
const MAX_PLAIN_DEPTH: u8 = 6;
const COURSE_PERFT_DEPTH: usize = 3;

#[derive(Deserialize)]
#[serde(expecting = "an object with position and depth")]
pub(super) struct PerftInput {
    position: String,
    depth: usize,
}

#[derive(Serialize)]
pub(super) struct Perft {
    perft: Vec<u64>,
}

pub(super) fn perft(PerftInput { position, depth }: PerftInput) -> Result<Option<Perft>> {
    ensure!(depth <= MAX_PERFT_DEPTH, "depth must be from 0 to {MAX_PERFT_DEPTH}, not {depth}");
    let position: Position = position.parse().context("cannot read the position")?;
    Ok(Some(Perft { perft: position.perft(depth) }))
}

#[derive(Serialize)]
pub(super) struct Course {
    position: String,
    evaluation: i32,
    perft: [u64; COURSE_PERFT_DEPTH],
    value: i32,
    value_finite: i32,
    plain_nodes: u64,
}

pub(super) fn course(task: Task) -> Result<Option<Course>> {
    ensure_plain_can_solve(task)?;
    let mut perft = [0; COURSE_PERFT_DEPTH];
    Task::new(task.seed().into(), task.random_moves().into(), COURSE_PERFT_DEPTH as i64)?
        .count(|root| count_sequences(root, &mut perft));
    let (value, plain_nodes) = task.count(|root| Plain.solve(root));
    Ok(Some(Course {
        position: task.position().to_string(),
        evaluation: task.count(|root| root.evaluation()).0,
        perft,
        value,
        value_finite: task.count(finite_value).0,
        plain_nodes,
    }))
}

fn count_sequences(node: &Node<'_>, counts: &mut [u64]) {
    if let [count, deeper @ ..] = counts
        && let Visit::Children(children) = node.visit()
    {
        *count += children.len() as u64;
        children.iter().for_each(|child| count_sequences(child, deeper));
    }
}

pub(super) fn ensure_plain_can_solve(task: Task) -> Result<()> {
    let depth = task.depth();
    ensure!(depth <= MAX_PLAIN_DEPTH, "depth must be at most {MAX_PLAIN_DEPTH} for plain alpha-beta, not {depth}");
    Ok(())
}

/// Our solver's proof is checked like a student's.
pub(super) fn solve(task: Task) -> Result<Option<Solution>> {
    task.solve(&mut Best::default()).map(Some).map_err(|reason| anyhow!("the solver gave a value, but {reason}"))
}
