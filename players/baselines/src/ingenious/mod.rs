//! The Ingenious ladder. Its first three rungs are the strategies of the farm.

mod balanced;
mod greedy;
mod planner;
mod random;

pub use balanced::Balanced;
pub use greedy::Greedy;
pub use planner::Planner;
pub use random::Random;

use crate::Builtin;
use games::ingenious::{Adapter, Ingenious};

/// The built-in players, from easiest to hardest.
pub const PLAYERS: &[Builtin<Ingenious>] = &[
    Builtin::rung::<Adapter<Random>>("random", "any legal placement"),
    Builtin::rung::<Adapter<Greedy>>("greedy", "the most points now, in any colour"),
    Builtin::rung::<Adapter<Balanced>>("balanced", "the most points now, valuing weak colours more; re-racks"),
    Builtin::rung::<Adapter<Planner>>("planner", "plays its best placements on, against imagined hands"),
];
