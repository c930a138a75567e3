//! Every solver against plain alpha-beta, with its proof checked.

use super::*;
use games::Rng;
use games::gobblet::search::{BLACK_WINS, DRAW, Solver, Task, Visit, WHITE_WINS};

fn plain_value(task: Task) -> i32 {
    task.count(|root| Plain.solve(root)).0
}

#[track_caller]
fn assert_proves(solver: &mut impl Solver, task: Task, value: i32) {
    assert_eq!(task.solve(solver).map(|solution| solution.value), Ok(value), "{} on {task}", solver.name());
}

/// Long openings bring covered lines, finished games and boards that have stood before.
fn tasks(seed: u64, depth: i64, count: usize) -> impl Iterator<Item = Task> {
    let mut rng = Rng::new(seed);
    (0..count).map(move |index| {
        let random_moves = rng.below(if index % 2 == 0 { 20 } else { 70 });
        Task::new((rng.next_u64() as i32).into(), random_moves as i64, depth).unwrap()
    })
}

#[test]
fn the_solvers_agree_with_plain_alpha_beta() {
    let mut values = Vec::new();
    for task in [(0, 10), (1, 50), (2, 100), (3, 200), (4, 40)].into_iter().flat_map(|(depth, n)| tasks(1, depth, n)) {
        let value = plain_value(task);
        assert_proves(&mut Sorted, task, value);
        assert_proves(&mut Negascout::default(), task, value);
        assert_proves(&mut Best::default(), task, value);
        values.push(value);
    }
    assert!(values.contains(&WHITE_WINS) && values.contains(&BLACK_WINS));
}

#[test]
fn the_best_solver_agrees_with_alpha_beta_where_transpositions_abound() {
    for task in tasks(2, 5, 12) {
        assert_proves(&mut Best::default(), task, task.count(|root| Sorted.solve(root)).0);
    }
}

/// About one opening of 400 moves in 50,000 ends a move away from a draw by repetition. These do.
#[test]
fn the_solvers_agree_where_a_draw_by_repetition_is_in_reach() {
    for seed in [5630, 10_914, 97_257] {
        let drawn = |child: &Node<'_>| child.is_terminal() && child.estimate() == DRAW;
        let can_draw =
            |root: &Node<'_>| matches!(root.visit(), Visit::Children(children) if children.iter().any(drawn));
        assert!(Task::new(seed, 400, 1).unwrap().count(can_draw).0);
        for (random_moves, depth) in [(400, 1), (400, 3), (399, 2), (399, 3), (398, 3), (398, 4)] {
            let task = Task::new(seed, random_moves, depth).unwrap();
            let value = plain_value(task);
            assert_proves(&mut Negascout::default(), task, value);
            assert_proves(&mut Best::default(), task, value);
        }
    }
}

#[test]
fn plain_alpha_beta_makes_the_courses_count() {
    assert_eq!(Task::SAMPLES[0].count(|root| Plain.solve(root)), (-329, 19_283));
    let within = |visits| Task::SAMPLES[0].count(|root| plain_within(root, visits)).0;
    assert_eq!([within(19_283), within(19_282)], [Some(-329), None]);
}

#[test]
fn the_best_solver_needs_under_half_the_best_public_counts() {
    let public = [(-329, 3143.0), (659, 173_599.0), (-41, 32_667.0)];
    let ratios = Task::SAMPLES.into_iter().zip(public).map(|(task, (value, nodes))| {
        let solution = task.solve(&mut Best::default()).unwrap();
        assert_eq!(solution.value, value);
        solution.nodes as f64 / nodes
    });
    assert!(ratios.product::<f64>().cbrt() < 0.5);
}
