//! The best solver's move order.
//!
//! Any move that reaches the goal will do, but some are cheaper to prove. If one side answers `a` and
//! `b` alike with `x`, then `a x b` and `b x a` are one position, and half the work is shared. So a
//! move is favoured for having worked elsewhere, even when another looks better.

use super::{INFINITY, Score, sign, sort};
use games::gobblet::search::Node;
use games::gobblet::{Size, Source, Square};
use rustc_hash::FxHashMap;

/// The most that a poor evaluation counts against a move. The very worst may still be the only defence.
const MAX_PENALTY: Score = 1000;
/// What a move gains each time that its successes double.
const DOUBLING_BONUS: Score = 400;

/// A move at some depth. Which stack a piece comes from makes no difference.
#[derive(PartialEq, Eq, Hash)]
struct Habit {
    depth: u8,
    size: Size,
    from: Option<Square>,
    to: Square,
}

impl Habit {
    fn leading_to(child: &Node<'_>) -> Habit {
        let (step, size) = child.last_move().expect("a child is made by a move");
        let from = match step.from {
            Source::Board(square) => Some(square),
            Source::Reserve(_) => None,
        };
        Habit { depth: child.depth(), size, from, to: step.to }
    }
}

/// How often each move has reached its goal.
#[derive(Default)]
pub(super) struct History(FxHashMap<Habit, u32>);

impl History {
    /// Puts first the children that are likeliest to reach `goal` cheaply.
    pub(super) fn sort(&self, node: &Node<'_>, children: &mut [Node<'_>], goal: Score) {
        // A leaf's estimate is its value, and the best one gives the tightest bound.
        if node.depth() == 1 {
            return sort(node, children);
        }
        let estimate = |child: &Node<'_>| sign(node) * Score::from(child.estimate());
        let top = children.iter().filter(|child| !child.is_terminal()).map(estimate).max().unwrap_or_default();
        children.sort_by_cached_key(|child| {
            if child.is_terminal() {
                return if estimate(child) >= goal { -INFINITY } else { INFINITY };
            }
            let gap = top - estimate(child);
            MAX_PENALTY * gap / (gap + MAX_PENALTY) - self.bonus(child)
        });
    }

    pub(super) fn reward(&mut self, child: &Node<'_>) {
        if child.depth() > 0 && !child.is_terminal() {
            *self.0.entry(Habit::leading_to(child)).or_default() += 1;
        }
    }

    /// In whole numbers, so that the counts are the same on every machine.
    fn bonus(&self, child: &Node<'_>) -> Score {
        let successes = self.0.get(&Habit::leading_to(child)).map_or(0, |&count| u64::from(count));
        DOUBLING_BONUS * Score::from((1 + successes).pow(2).ilog2()) / 2
    }
}
