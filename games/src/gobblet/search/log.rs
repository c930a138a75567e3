//! The log of visits: written in the solver's process, and read by the referee.
//!
//! A node is named by its path: the index of each move from the root. A visit is written as its
//! difference from the visit before. A byte below [`JUMP`] is a sibling's index. Any other is
//! followed by new indexes, and says how many, and how much of the old path they are added to;
//! the greatest byte stands for the root.

use super::MAX_DEPTH;

/// The most visits that a solver may make on one position.
pub const MAX_VISITS: u64 = 25_000_000;
/// Room for that many visits in any search that goes depth first.
pub(super) const MAX_LOG_BYTES: usize = 2 * MAX_VISITS as usize;

/// No position has this many moves: twelve pieces have at most fifteen other squares each, and
/// only the three from the stacks can have sixteen.
const JUMP: u8 = 184;
const LONGEST: usize = MAX_DEPTH as usize;

/// The way from the root to a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Path {
    indexes: [u8; LONGEST],
    len: u8,
}

impl Path {
    pub(super) const ROOT: Path = Path { indexes: [0; LONGEST], len: 0 };

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len.into()
    }

    #[inline]
    pub(super) fn indexes(&self) -> &[u8] {
        &self.indexes[..self.len()]
    }

    #[inline]
    pub(super) fn child(self, index: u8) -> Path {
        let indexes = u64::from_le_bytes(self.indexes) | u64::from(index) << (8 * self.len);
        Path { indexes: indexes.to_le_bytes(), len: self.len + 1 }
    }

    /// The number of moves that both paths begin with.
    #[inline]
    pub(super) fn shared_with(&self, other: &Path) -> usize {
        self.indexes().iter().zip(other.indexes()).take_while(|(ours, theirs)| ours == theirs).count()
    }
}

/// A log being written.
#[derive(Default)]
pub(super) struct Log {
    bytes: Vec<u8>,
    visits: u64,
    last: Path,
}

impl Log {
    pub(super) fn record(&mut self, path: Path) {
        match path.indexes().split_last() {
            None => self.bytes.push(u8::MAX),
            Some((&index, above)) => {
                let kept = path.shared_with(&self.last).min(above.len());
                if kept == above.len() && path.len == self.last.len {
                    self.bytes.push(index);
                } else {
                    self.bytes.push(JUMP + (kept * LONGEST + above.len() - kept) as u8);
                    self.bytes.extend_from_slice(&path.indexes()[kept..]);
                }
            }
        }
        self.last = path;
        self.visits += 1;
        assert!(
            self.visits <= MAX_VISITS && self.bytes.len() <= MAX_LOG_BYTES,
            "the solver made too many visits for its log, which holds {MAX_VISITS}; prune more"
        );
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

/// Takes the visit that follows `last` from the front of a log, which may hold any bytes at all.
#[inline]
pub(super) fn read(log: &mut &[u8], last: Path) -> Option<Path> {
    let (kept, added) = match *log.first()? {
        u8::MAX => return log.split_off_first().map(|_| Path::ROOT),
        ..JUMP => (last.len().checked_sub(1)?, 1),
        _ => {
            let code = usize::from(log.split_off_first()? - JUMP);
            (code / LONGEST, code % LONGEST + 1)
        }
    };
    let indexes = last.indexes().get(..kept)?.iter().chain(log.split_off(..added)?);
    (kept + added <= LONGEST).then(|| indexes.fold(Path::ROOT, |path, &index| path.child(index)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use player_abi::Rng;

    #[test]
    fn any_order_of_visits_is_read_back() {
        let mut rng = Rng::new(1);
        let mut random_path =
            || (0..rng.below(LONGEST + 1)).fold(Path::ROOT, |path, _| path.child(*rng.choose(&[0, 0, 0, 1, JUMP - 1])));
        let paths: Vec<Path> = (0..20_000).map(|_| random_path()).collect();
        let mut log = Log::default();
        paths.iter().for_each(|&path| log.record(path));

        let mut bytes = &log.bytes[..];
        let read_back = std::iter::successors(Some(Path::ROOT), |&last| read(&mut bytes, last));
        assert!(read_back.skip(1).eq(paths));
    }

    #[test]
    #[should_panic(expected = "too many visits")]
    fn a_solver_is_stopped_at_the_limit() {
        Log { visits: MAX_VISITS, ..Log::default() }.record(Path::ROOT);
    }
}
