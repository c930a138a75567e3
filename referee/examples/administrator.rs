//! Runs a game of Ingenious between four player objects, one of which cheats.
//!
//! `cargo run --example administrator`

use baselines::ingenious::{Balanced, Greedy, Random};
use games::ingenious::{Adapter, Cell, Ingenious, Placement, Player, Turn};
use referee::Administrator;
use referee::administrator::Refusal;

/// Puts its tile in the centre, where the opening does not allow it.
struct Cheat;

impl Player for Cheat {
    fn name(&self) -> &str {
        "cheat"
    }

    fn place(&mut self, turn: &Turn) -> Placement {
        Placement::new([Cell::new(0, 0), Cell::new(0, 1)], turn.hand[0].colours())
    }
}

fn main() -> Result<(), Refusal> {
    let mut administrator = Administrator::<Ingenious>::new(4)?;
    administrator.register("ada", Adapter::new(Random::default()))?;
    administrator.register("bob", Adapter::new(Greedy))?;
    administrator.register("cyd", Adapter::new(Cheat))?;
    administrator.register("dot", Adapter::new(Balanced))?;
    assert!(administrator.is_ready());
    print!("{}", administrator.run(1)?);
    Ok(())
}
