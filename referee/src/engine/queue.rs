//! The series that no worker has taken yet.

use crate::schedule::Series;
use player_abi::MAX_SEATS;
use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// In a tournament, this many series are looked through for one whose members have room.
const LOOKAHEAD: usize = 512;

pub(super) struct Queue<'a> {
    waiting: Mutex<Waiting<'a>>,
    lookahead: usize,
    cancelled: AtomicBool,
}

struct Waiting<'a> {
    next: VecDeque<Series>,
    later: Box<dyn Iterator<Item = Series> + Send + 'a>,
}

impl<'a> Queue<'a> {
    pub fn new(series: Box<dyn Iterator<Item = Series> + Send + 'a>, entrants: usize) -> Queue<'a> {
        Queue {
            waiting: Mutex::new(Waiting { next: VecDeque::new(), later: Box::new(series.fuse()) }),
            lookahead: if entrants > MAX_SEATS { LOOKAHEAD } else { entrants },
            cancelled: AtomicBool::new(false),
        }
    }

    /// Takes the earliest series that `fits`.
    pub fn take(&self, fits: impl Fn(&Series) -> bool) -> Option<Series> {
        let Waiting { next, later } = &mut *self.waiting.lock().ok()?;
        next.extend(later.take(self.lookahead - next.len()));
        next.remove(next.iter().position(fits)?)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}
