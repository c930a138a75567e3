//! One of several parts of a run, each played by a referee of its own.

use serde::{Serialize, Serializer};
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

const MAX_SHARDS: u32 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { number: 1, count: 1 };

    pub fn new(number: u32, count: u32) -> Option<Shard> {
        (count <= MAX_SHARDS && (1..=count).contains(&number)).then_some(Shard { number, count })
    }

    pub fn all(count: u32) -> impl Iterator<Item = Shard> {
        (1..=count).map(move |number| Shard { number, count })
    }

    /// From 1.
    pub fn number(self) -> u32 {
        self.number
    }

    pub fn count(self) -> u32 {
        self.count
    }

    /// Its part of `0..total`.
    pub(super) fn part_of(self, total: u64) -> Range<u64> {
        let end_of = |number: u32| (total * u64::from(number)).div_ceil(self.count.into());
        end_of(self.number - 1)..end_of(self.number)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let shard =
            text.split_once('/').and_then(|(number, count)| Shard::new(number.parse().ok()?, count.parse().ok()?));
        shard.ok_or_else(|| format!("expected I/N, such as 2/8, with I from 1 to N and N at most {MAX_SHARDS}"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl Serialize for Shard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
