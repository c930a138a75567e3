//! The highlow ladder. Every rung above `random` meets the obligations.

mod counter;
mod habits;
mod random;
mod reader;

pub use counter::Counter;
pub use random::{Obliging, Random};
pub use reader::Reader;

use crate::Builtin;
use games::highlow::{Adapter, Highlow};

/// The built-in players, from easiest to hardest.
pub const PLAYERS: &[Builtin<Highlow>] = &[
    Builtin::rung::<Adapter<Random>>("random", "any legal answer"),
    Builtin::rung::<Adapter<Obliging>>("obliging", "any answer that meets the obligations"),
    Builtin::rung::<Adapter<Counter>>("counter", "counts cards, and plays its chance of winning"),
    Builtin::rung::<Adapter<Reader>>("reader", "counts cards, and learns what each rival's moves give away"),
];
