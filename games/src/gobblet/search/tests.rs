//! The course's rules, the promise of the keys, and the check of a proof.

use super::course::{self, BoardHash};
use super::evaluation::evaluate;
use super::node::Tree;
use super::*;
use crate::gobblet::{Board, Color, Move, Position, Square, Squares};
use player_abi::{Message, Rng};
use std::collections::HashMap;

fn task(seed: i64, random_moves: i64, depth: i64) -> Task {
    Task::new(seed, random_moves, depth).unwrap()
}

struct Closure<F>(F);

impl<F: FnMut(&Node<'_>) -> i32> Solver for Closure<F> {
    fn name(&self) -> &str {
        "closure"
    }

    fn solve(&mut self, root: &Node<'_>) -> i32 {
        self.0(root)
    }
}

fn logged(task: Task, search: impl FnMut(&Node<'_>) -> i32) -> (i32, Vec<u8>) {
    task.logged(&mut Closure(search))
}

/// Searches everything, but takes a child's value from `shortcut` where that has one.
fn minimax(node: &Node<'_>, shortcut: &mut dyn FnMut(&Node<'_>) -> Option<i32>) -> i32 {
    match node.visit() {
        Visit::Leaf(value) => value,
        Visit::Children(children) => {
            let values = children.iter().map(|child| shortcut(child).unwrap_or_else(|| minimax(child, shortcut)));
            if node.to_move() == Color::White { values.max() } else { values.min() }.unwrap()
        }
    }
}

/// The evaluation square by square, as the docs define it.
fn defined_evaluation(board: Board) -> i32 {
    let owner = |square| board.top(square).map(|piece| piece.color);
    let worth = |square: Square| {
        let sign = |color| if color == Color::White { 1 } else { -1 };
        let net: i32 = board.pile(square).map(|piece| sign(piece.color) * i32::from(piece.size.get())).sum();
        let term = |line: &Squares| {
            let squares: Vec<Square> = line.iter().collect();
            let run = squares.chunk_by(|&a, &b| owner(a) == owner(b)).find(|run| run.contains(&square))?;
            Some([1, 10, 20, 1000][run.len() - 1])
        };
        let terms: Vec<i32> = Squares::LINES.iter().filter_map(term).collect();
        net * (terms.len() as i32 - 1) * terms.iter().sum::<i32>()
    };
    Squares::ALL.iter().map(worth).sum()
}

#[test]
fn the_first_sample_starts_where_the_course_says() {
    let position = Task::SAMPLES[0].position();
    assert_eq!(position.to_string(), ".,.,W3,B3/.,.,.,./W4,B4,B4,B4/.,.,B2,W4 243 133 w");
    assert_eq!(evaluate(position.board()), -510);
}

#[test]
fn the_fast_evaluation_is_the_defined_one() {
    for seed in 0..2000 {
        let position = task(seed, seed % 80, 0).position();
        assert_eq!(evaluate(position.board()), defined_evaluation(position.board()), "{position}");
    }
}

/// The tree after these moves, with their history.
fn tree_after(moves: &str, depth: u8) -> Tree {
    let mut steps = moves.split_whitespace().map(|step| step.parse::<Move>().unwrap());
    Tree::new(moves.split_whitespace().count(), depth, None, |moves| {
        let wanted = steps.next().unwrap();
        moves.iter().position(|&(step, _)| step == wanted).unwrap()
    })
}

fn descend<T>(node: &Node<'_>, moves: &str, look: impl FnOnce(&Node<'_>) -> T) -> T {
    if moves.is_empty() {
        return look(node);
    }
    let (first, rest) = moves.split_once(' ').unwrap_or((moves, ""));
    let children = node.children();
    descend(children.iter().find(|child| child.last_move().unwrap().0.to_string() == first).unwrap(), rest, look)
}

fn key_after(tree: &Tree, moves: &str) -> Key {
    descend(&Node::root(tree), moves, |node| node.key())
}

#[test]
fn equal_stacks_and_swapped_moves_share_a_key() {
    let tree = tree_after("", 6);
    assert_eq!(key_after(&tree, "r1-a1"), key_after(&tree, "r3-a1"));
    assert_eq!(key_after(&tree, "r1-a1 r1-d4 r2-b2"), key_after(&tree, "r1-b2 r1-d4 r2-a1"));
}

#[test]
fn a_way_through_a_repeated_board_has_a_key_of_its_own() {
    // The first way passes the board of the opening's second move again, and can return to it once more.
    let tree = tree_after("r1-a1 r1-d4 a1-a2 d4-d3", 6);
    let (repeating, fresh) = ("a2-a1 d3-d4 a1-b1", "a2-c1 d3-d4 c1-b1");
    assert_ne!(key_after(&tree, repeating), key_after(&tree, fresh));
    let drawn = |way: &str| descend(&Node::root(&tree), &format!("{way} d4-c4 b1-a1 c4-d4"), |node| node.is_terminal());
    assert_eq!((drawn(repeating), drawn(fresh)), (true, false));
}

#[test]
fn different_boards_with_one_hash_count_as_a_repetition() {
    // A white 3 going two squares on is cancelled by a black 4 going one back: 4 * 960 = 128 * 30.
    let tree = tree_after("r1-d4 r1-c2 r1-a2", 6);
    let root = Node::root(&tree);
    let (position, hash) = descend(&root, "c2-b2 a2-c2", |node| (node.position, node.hash));
    assert!(position != tree.position && hash == tree.hash);
    // This board stands for the second time, and its hash for the third.
    assert!(descend(&root, "c2-b2 a2-c2 b2-b3 c2-d2 b3-b2 d2-c2", |node| node.is_terminal()));
}

#[test]
fn a_hash_may_become_that_of_every_child() {
    for seed in 0..50 {
        let tree = task(seed, seed, 1).tree(None);
        for (step, size) in course::moves(&tree.position) {
            let mover = tree.position.to_move();
            assert!(tree.hash.may_become(tree.hash.after(mover, size, step), mover));
        }
    }
    assert!(!BoardHash::default().may_become(BoardHash::default(), Color::White));
}

#[test]
fn a_full_search_proves_its_value_and_no_other() {
    for seed in 0..40 {
        let task = task(seed, seed, 2);
        let (value, log) = logged(task, |root| minimax(root, &mut |_| None));
        let nodes = task.count(|root| minimax(root, &mut |_| None)).1;
        assert_eq!(task.check(value, &log), Ok(Solution { value, nodes }));
        for wrong in [value.wrapping_sub(1), value.wrapping_add(1), !value] {
            assert!(task.check(wrong, &log).is_err(), "{task}: {wrong} for {value}");
        }
    }
}

#[test]
fn one_skipped_leaf_breaks_a_proof_that_needs_it() {
    let task = task(3, 8, 1);
    let keys = task.count(|root| root.children().iter().map(Node::key).collect::<Vec<_>>()).0;
    for skipped in keys {
        let shortcut = |child: &Node<'_>| (child.key() == skipped).then(|| child.estimate());
        let (value, log) = logged(task, |root| minimax(root, &mut { shortcut }));
        assert!(task.check(value, &log).is_err());
    }
}

#[test]
fn a_table_of_keys_may_stand_in_for_visits() {
    fn remembering(node: &Node<'_>, table: &mut HashMap<Key, i32>) -> i32 {
        table.get(&node.key()).copied().unwrap_or_else(|| {
            let value = minimax(node, &mut |child| Some(remembering(child, table)));
            table.insert(node.key(), value);
            value
        })
    }
    let task = task(0, 0, 3);
    let solution = task.solve(&mut Closure(|root: &Node<'_>| remembering(root, &mut HashMap::new()))).unwrap();
    assert!(solution.nodes < 120_960 / 10);
    assert_eq!(solution.value, task.count(|root| minimax(root, &mut |_| None)).0);
}

#[test]
fn a_damaged_log_never_proves_a_wrong_value() {
    let mut rng = Rng::new(5);
    let task = task(2, 5, 1);
    let (value, log) = logged(task, |root| minimax(root, &mut |_| None));
    for _ in 0..3000 {
        let mut damaged = log[..1 + rng.below(log.len())].to_vec();
        for _ in 0..rng.below(4) {
            damaged.insert(rng.below(damaged.len() + 1), rng.next_u64() as u8);
        }
        let claimed = value + rng.below(3) as i32 - 1;
        assert!(task.check(claimed, &damaged).is_err() || claimed == value);
    }
    assert!(task.check(value, &[]).unwrap_err().to_string().contains("the root was never visited"));
}

#[test]
fn a_task_out_of_range_names_the_number() {
    assert_eq!(Task::new(0, 0, 9).unwrap_err().to_string(), "depth must be from 0 to 8, not 9");
    assert!(Task::new(1 << 31, 0, 1).is_err() && Task::new(0, -1, 1).is_err());
    assert_eq!(task(0, 0, 0).position(), Position::default());
}

/// A change here breaks released solvers.
#[test]
fn the_messages_keep_their_released_bytes() {
    fn bytes(message: &impl Message) -> Vec<u8> {
        let mut bytes = Vec::new();
        message.encode(&mut bytes);
        bytes
    }
    let (value, log) = logged(Task::SAMPLES[0], |root| {
        let Visit::Children(children) = root.visit() else { panic!("the sample is not terminal") };
        [5, 7].iter().for_each(|&index| drop(children[index].visit()));
        children[2].children()[9].visit();
        -329
    });
    let answer = Answer::Solved { value, log };
    assert_eq!(bytes(&Task::SAMPLES[1]), [20, 20, 10]);
    assert_eq!(bytes(&answer), [1, 145, 5, 7, 255, 184, 5, 7, 185, 2, 9]);
    assert_eq!(Answer::decode(&mut &bytes(&answer)[..]), Some(answer));
    assert_eq!(Answer::decode(&mut &[1, 0, 255, 255, 255, 255, 15, 0][..]), None, "the log is shorter than it says");
}
