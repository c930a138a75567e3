//! The length of a match.

use serde::{Deserialize, Deserializer, Serialize, de::Error};

const MAX_SHUFFLES: u16 = 10_000;

/// The `[options]` of a highlow match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Shuffles of ten rounds in one game, from 1 to 10000. A multiple of 4 treats the seats alike.
    #[serde(deserialize_with = "read_shuffles")]
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = MAX_SHUFFLES)))]
    shuffles: u16,
}

impl Options {
    /// A match of this many shuffles.
    ///
    /// # Panics
    /// If that is not from 1 to 10,000.
    pub fn with_shuffles(shuffles: u16) -> Options {
        Options { shuffles: checked(shuffles.into()).unwrap_or_else(|reason| panic!("{reason}")) }
    }

    /// The shuffles in a match.
    pub fn shuffles(&self) -> u16 {
        self.shuffles
    }
}

impl Default for Options {
    fn default() -> Options {
        Options { shuffles: 100 }
    }
}

fn checked(shuffles: i64) -> Result<u16, String> {
    let valid = u16::try_from(shuffles).ok().filter(|shuffles| (1..=MAX_SHUFFLES).contains(shuffles));
    valid.ok_or_else(|| format!("a match has from 1 to {MAX_SHUFFLES} shuffles, not {shuffles}"))
}

fn read_shuffles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u16, D::Error> {
    checked(i64::deserialize(deserializer)?).map_err(D::Error::custom)
}
