//! What a config can change about a match.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

/// The `[options]` of a Gobblet match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// Random moves before the players take over, up to 100. Each opening is played from both sides.
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub opening_moves: u16,
    /// The players' moves, both counted, after which a game is drawn: 1 to 10000.
    #[serde(deserialize_with = "within::<_, 1, 10_000>")]
    pub max_moves: u16,
}

impl Default for Options {
    fn default() -> Options {
        Options { opening_moves: 4, max_moves: 200 }
    }
}

/// Reads a number, and names the range if it lies outside.
pub(super) fn within<'de, D: Deserializer<'de>, const MIN: u16, const MAX: u16>(input: D) -> Result<u16, D::Error> {
    let number = i64::deserialize(input)?;
    let fitting = u16::try_from(number).ok().filter(|number| (MIN..=MAX).contains(number));
    fitting.ok_or_else(|| D::Error::custom(format!("expected a number from {MIN} to {MAX}, not {number}")))
}
