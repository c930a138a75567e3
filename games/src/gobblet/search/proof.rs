//! Checks that the nodes in a log prove a value.
//!
//! A value is proven by two bounds. A bound in favour of the side to move needs one visited child
//! that keeps it; a bound against that side needs all of them. A node counts as visited when any
//! node with its key was, which is what allows a transposition table.

use super::log::{self, Path};
use super::{Key, MAX_VISITS, Node, Solution, Task, course};
use crate::gobblet::Color;
use player_abi::Illegal;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

impl Task {
    /// Counts the visits in `log`, if they prove that the value is `value`.
    ///
    /// The log may hold any bytes at all. Time grows with its length, and memory with the number of
    /// different nodes in it: the referee never searches beyond them.
    pub(super) fn check(self, value: i32, log: &[u8]) -> Result<Solution, Illegal> {
        let tree = self.tree(None);
        let root = Node::root(&tree);
        let mut visited = Visited::default();
        let mut replay = Replay { log, next: Some(Path::ROOT), visits: 0 };
        replay.advance()?;
        replay.below(&root, &mut visited)?;
        for side in Color::ALL {
            let claim = Claim { side, value };
            if !visited.proves(claim, &root) {
                return Err(visited.objection(claim, &root));
            }
        }
        Ok(Solution { value, nodes: replay.visits })
    }
}

/// Walks the tree as the log says.
struct Replay<'a> {
    log: &'a [u8],
    next: Option<Path>,
    visits: u64,
}

impl Replay<'_> {
    fn advance(&mut self) -> Result<(), Illegal> {
        self.next = match self.next {
            Some(last) if !self.log.is_empty() => Some(log::read(&mut self.log, last).ok_or_else(forged)?),
            _ => None,
        };
        self.visits += u64::from(self.next.is_some());
        if self.visits > MAX_VISITS {
            return Err(Illegal::new(format!("its log has more than {MAX_VISITS} visits")));
        }
        Ok(())
    }

    /// Notes the visits from here on, for as long as they are at `node` or below it.
    fn below(&mut self, node: &Node<'_>, visited: &mut Visited) -> Result<(), Illegal> {
        let mut moves = None;
        while let Some(path) = self.next.filter(|path| path.shared_with(&node.path) == node.path.len()) {
            match path.indexes().get(node.path.len()).copied().map(usize::from) {
                None => {
                    visited.insert(node.key());
                    self.advance()?;
                }
                Some(_) if moves.is_none() && node.is_leaf() => return Err(forged()),
                Some(index) => {
                    let moves = moves.get_or_insert_with(|| course::moves(&node.position));
                    let &(step, size) = moves.get(index).ok_or_else(forged)?;
                    self.below(&node.child(index, step, size), visited)?;
                }
            }
        }
        Ok(())
    }
}

fn forged() -> Illegal {
    Illegal::new("its log names a node that is not in the tree")
}

/// That `side` gets `value` or better.
#[derive(Clone, Copy)]
struct Claim {
    side: Color,
    value: i32,
}

impl Claim {
    fn holds_for(self, value: i32) -> bool {
        if self.side == Color::White { value >= self.value } else { value <= self.value }
    }

    /// What holds if this claim, which must not be trivial, does not.
    fn denial(self) -> Claim {
        match self.side {
            Color::White => Claim { side: Color::Black, value: self.value - 1 },
            Color::Black => Claim { side: Color::White, value: self.value + 1 },
        }
    }

    /// The worst result needs no proof.
    fn is_trivial(self) -> bool {
        self.holds_for(i32::MIN) && self.holds_for(i32::MAX)
    }
}

/// The keys of the visited nodes, each with whether it proves either side's claim, once that is known.
///
/// A key is kept as 64 bits of a hash, which a solver cannot make collide as its seed is secret.
#[derive(Default)]
struct Visited {
    secret: RandomState,
    verdicts: HashMap<[u8; 8], [Option<bool>; 2]>,
}

impl Visited {
    fn fingerprint(&self, key: Key) -> [u8; 8] {
        self.secret.hash_one(key).to_ne_bytes()
    }

    fn insert(&mut self, key: Key) {
        self.verdicts.insert(self.fingerprint(key), [None; 2]);
    }

    fn contains(&self, node: &Node<'_>) -> bool {
        self.verdicts.contains_key(&self.fingerprint(node.key()))
    }

    fn proves(&mut self, claim: Claim, node: &Node<'_>) -> bool {
        if claim.is_trivial() {
            return true;
        }
        let fingerprint = self.fingerprint(node.key());
        let Some(mut verdicts) = self.verdicts.get(&fingerprint).copied() else { return false };
        if let Some(value) = node.leaf_value() {
            return claim.holds_for(value);
        }
        let verdict = *verdicts[claim.side as usize].get_or_insert_with(|| {
            let children = node.children();
            let proves = |child| self.proves(claim, child);
            if node.to_move() == claim.side { children.iter().any(proves) } else { children.iter().all(proves) }
        });
        self.verdicts.insert(fingerprint, verdicts);
        verdict
    }

    fn objection(&mut self, claim: Claim, root: &Node<'_>) -> Illegal {
        // The other side's verdicts will now be on the denial.
        self.verdicts.values_mut().for_each(|verdicts| verdicts[claim.denial().side as usize] = None);
        let bound = if claim.side == Color::White { "at least" } else { "at most" };
        Illegal::new(format!("its visits do not prove that the value is {bound} that: {}", self.gap(claim, root)))
    }

    /// One place where the proof fails, below a `node` that does not prove the claim.
    fn gap(&mut self, claim: Claim, node: &Node<'_>) -> String {
        if !self.contains(node) {
            return format!("{} was never visited", node.describe());
        }
        if let Some(value) = node.leaf_value() {
            return format!("{} is worth {value}", node.describe());
        }
        let mut children = node.children();
        children.retain(|child| !self.proves(claim, child));
        // Follow the mover's likeliest choice among those that the solver tried. The claim's own side
        // avoids a move that the visits refute, and the other side seeks one.
        let sign = if node.to_move() == Color::White { 1 } else { -1 };
        let likeliest = children.iter().max_by_key(|child| {
            let suits_mover = self.proves(claim.denial(), child) != (node.to_move() == claim.side);
            (self.contains(child), suits_mover, sign * i64::from(child.estimate()))
        });
        match likeliest {
            Some(child) => self.gap(claim, child),
            None => format!("{} is not proven", node.describe()),
        }
    }
}
