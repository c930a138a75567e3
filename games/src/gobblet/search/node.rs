//! The nodes that a solver gets, and the visit that counts.

use super::course::{self, BoardHash};
use super::evaluation::evaluate;
use super::log::{Log, Path};
use super::{BLACK_WINS, DRAW, Key, WHITE_WINS};
use crate::gobblet::{Color, Move, Position, Size};
use std::cell::{Cell, RefCell};
use std::fmt;

/// The occurrence of a board's hash that draws.
pub(super) const DRAWING_OCCURRENCE: usize = 3;

/// What the nodes of one search share.
pub(super) struct Tree {
    pub(super) position: Position,
    pub(super) hash: BoardHash,
    /// The hash after each move of the opening, sorted.
    pub(super) history: Vec<BoardHash>,
    /// Whether the opening ran through a draw.
    pub(super) drawn: bool,
    pub(super) depth: u8,
    pub(super) visits: Cell<u64>,
    pub(super) log: Option<RefCell<Log>>,
}

impl Tree {
    /// Plays an opening, which runs on through a win or a draw. `pick` gives each move's index.
    pub(super) fn new(
        opening_moves: usize,
        depth: u8,
        log: Option<Log>,
        mut pick: impl FnMut(&[(Move, Size)]) -> usize,
    ) -> Tree {
        let (mut position, mut hash) = (Position::default(), BoardHash::default());
        let mut history = Vec::new();
        for _ in 0..opening_moves {
            let moves = course::moves(&position);
            let (step, size) = moves[pick(&moves)];
            hash = hash.after(position.to_move, size, step);
            position = position.after_moving(step, size);
            history.push(hash);
        }
        history.sort_unstable();
        let drawn = history.windows(DRAWING_OCCURRENCE).any(|same| same.first() == same.last());
        Tree { position, hash, history, drawn, depth, visits: Cell::new(0), log: log.map(RefCell::new) }
    }
}

/// A position in the search tree. Looking at it is free; [`visit`](Node::visit) counts.
///
/// Every value is from White's side, whoever is to move.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    parent: Option<&'a Node<'a>>,
    last_move: Option<(Move, Size)>,
    pub(super) path: Path,
    pub(super) position: Position,
    pub(super) hash: BoardHash,
}

/// What a visit finds.
#[derive(Debug)]
pub enum Visit<'a> {
    /// The game or the depth ends here, with this value.
    Leaf(i32),
    /// The position after each move, in the course's order. There is at least one.
    Children(Vec<Node<'a>>),
}

impl<'a> Node<'a> {
    pub(super) fn root(tree: &'a Tree) -> Node<'a> {
        Node { tree, parent: None, last_move: None, path: Path::ROOT, position: tree.position, hash: tree.hash }
    }

    /// Opens the node. Each call adds one to your count, also for a leaf or a node seen before.
    pub fn visit(&self) -> Visit<'_> {
        self.tree.visits.update(|visits| visits + 1);
        if let Some(log) = &self.tree.log {
            log.borrow_mut().record(self.path);
        }
        match self.leaf_value() {
            Some(value) => Visit::Leaf(value),
            None => Visit::Children(self.children()),
        }
    }

    /// The moves left to look ahead.
    #[inline]
    pub fn depth(&self) -> u8 {
        self.tree.depth - self.path.len() as u8
    }

    /// Whose turn it is. White wants the greatest value, and Black the least.
    #[inline]
    pub fn to_move(&self) -> Color {
        self.position.to_move
    }

    /// The move that led here, and the size of its piece; none at the root.
    #[inline]
    pub fn last_move(&self) -> Option<(Move, Size)> {
        self.last_move
    }

    /// For a transposition table: nodes of one search with equal keys have equal values.
    pub fn key(&self) -> Key {
        Key::new(self)
    }

    /// The course's evaluation: at most 180,000 either way, and 0 in a draw. It does not tell who won.
    pub fn evaluation(&self) -> i32 {
        if self.is_drawn() { DRAW } else { evaluate(self.position.board) }
    }

    /// Whether someone has won here, or the game is drawn by repetition.
    #[inline]
    pub fn is_terminal(&self) -> bool {
        self.result().is_some()
    }

    /// A guess at the value, for sorting: the result if the node is terminal, or else its evaluation.
    pub fn estimate(&self) -> i32 {
        self.result().unwrap_or_else(|| evaluate(self.position.board))
    }

    #[inline]
    pub(super) fn is_drawn(&self) -> bool {
        self.tree.drawn || self.occurrences(self.hash) >= DRAWING_OCCURRENCE
    }

    #[inline]
    fn result(&self) -> Option<i32> {
        if self.is_drawn() {
            return Some(DRAW);
        }
        self.position.winner().map(|winner| if winner == Color::White { WHITE_WINS } else { BLACK_WINS })
    }

    #[inline]
    pub(super) fn is_leaf(&self) -> bool {
        self.depth() == 0 || self.is_terminal()
    }

    #[inline]
    pub(super) fn leaf_value(&self) -> Option<i32> {
        if self.depth() == 0 { Some(self.estimate()) } else { self.result() }
    }

    pub(super) fn children(&self) -> Vec<Node<'_>> {
        let moves = course::moves(&self.position);
        moves.iter().enumerate().map(|(index, &(step, size))| self.child(index, step, size)).collect()
    }

    #[inline]
    pub(super) fn child(&self, index: usize, step: Move, size: Size) -> Node<'_> {
        Node {
            tree: self.tree,
            parent: Some(self),
            last_move: Some((step, size)),
            path: self.path.child(index as u8),
            position: self.position.after_moving(step, size),
            hash: self.hash.after(self.to_move(), size, step),
        }
    }

    /// This node and those above it, without the root.
    #[inline]
    pub(super) fn line(&self) -> impl Iterator<Item = &Node<'a>> {
        std::iter::successors(Some(self), |node| node.parent).take(self.path.len())
    }

    /// How many moves have made `hash`, in the opening and on the way here.
    #[inline]
    pub(super) fn occurrences(&self, hash: BoardHash) -> usize {
        let history = &self.tree.history;
        let opening = history[history.partition_point(|&past| past < hash)..].iter().take_while(|&&past| past == hash);
        opening.count() + self.line().filter(|node| node.hash == hash).count()
    }

    /// The moves from the root to here, as text.
    pub(super) fn describe(&self) -> String {
        let mut moves: Vec<String> =
            self.line().filter_map(Node::last_move).map(|(step, _)| step.to_string()).collect();
        moves.reverse();
        if moves.is_empty() { "the root".to_owned() } else { format!("the node after {}", moves.join(" ")) }
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe())
    }
}
