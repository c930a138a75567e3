//! The Sushi Go ladder.

mod random;

pub use random::Random;

use crate::Builtin;
use games::sushigo::{Adapter, SushiGo};

/// The built-in players, from easiest to hardest.
pub const PLAYERS: &[Builtin<SushiGo>] = &[Builtin::rung::<Adapter<Random>>("random", "any card of its hand")];
