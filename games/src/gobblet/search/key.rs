//! Which nodes are sure to have the same value.

use super::Node;
use super::course::BoardHash;
use super::node::DRAWING_OCCURRENCE;
use crate::gobblet::Board;
use std::hash::{Hash, Hasher};

/// Equal for two nodes of one search only if their values are equal.
///
/// It covers the board, the depth left, and as much of the way there as could still draw by
/// repetition. It ignores the order of the stacks, so moves from equal stacks have equal keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    board: Board,
    /// The depth, which also tells who moves, plus a digest of the hashes that could still draw.
    context: u64,
}

impl Key {
    /// The opening is left out, as all nodes share it. If two nodes with one key differ in how often
    /// a hash has occurred, it cannot draw below the one where it is more frequent, so below neither.
    pub(super) fn new(node: &Node<'_>) -> Key {
        let threats = node.line().filter(|earlier| may_draw(node, earlier.hash));
        let context = threats.fold(u64::from(node.depth()), |sum, earlier| sum.wrapping_add(mix(!earlier.hash.0)));
        Key { board: node.position.board, context }
    }
}

/// False only if `hash` cannot have its drawing occurrence at `node` or below.
///
/// A board needs four moves to return, but the hash is so weak that it can return after two.
#[inline]
fn may_draw(node: &Node<'_>, hash: BoardHash) -> bool {
    if node.depth() == 0 {
        return hash == node.hash && node.is_drawn();
    }
    match (DRAWING_OCCURRENCE.saturating_sub(node.occurrences(hash)), node.depth()) {
        (0 | 1, _) | (_, 4..) => true,
        (_, 3) => node.hash.may_become(hash, node.to_move()),
        _ => false,
    }
}

/// Spreads each bit over the word, so that a sum of hashes does not cancel as the hashes do.
#[inline]
fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word ^ word >> 32
}

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Board([white, black]) = self.board;
        state.write_u64(white);
        state.write_u64(black);
        state.write_u64(self.context);
    }
}
