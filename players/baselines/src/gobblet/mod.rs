//! The Gobblet ladder.

mod lookahead;
mod random;
pub mod solvers;

pub use lookahead::Lookahead;
pub use random::Random;

use crate::Builtin;
use games::gobblet::{Adapter, Gobblet};

/// The built-in players, from easiest to hardest.
pub const PLAYERS: &[Builtin<Gobblet>] = &[
    Builtin::rung::<Adapter<Random>>("random", "any legal move"),
    Builtin::rung::<Adapter<Lookahead<1>>>("greedy", "builds its lines, and never thinks of the reply"),
    Builtin::rung::<Adapter<Lookahead<2>>>("careful", "weighs every reply to its move"),
    Builtin::rung::<Adapter<Lookahead<4>>>("planner", "alpha-beta, four moves deep"),
];
