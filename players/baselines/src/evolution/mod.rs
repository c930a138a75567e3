//! The Evolution ladder, and the course's silly player.

mod random;
mod silly;

pub use random::Random;
pub use silly::Silly;

use crate::Builtin;
use games::evolution::{Adapter, Evolution};

/// The built-in players: the ladder from easiest to hardest, then the rest.
pub const PLAYERS: &[Builtin<Evolution>] = &[
    Builtin::rung::<Adapter<Random>>("random", "any use for each card, and any way to feed"),
    Builtin::extra::<Adapter<Silly>>("silly", "the course's fixed strategy"),
];
