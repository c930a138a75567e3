//! The course's own player, which its harnesses and listings use.

use games::evolution::{Action4, Choice, FeedingChoice, Player, State, silly};

/// Plays the fixed strategy in [`games::evolution::silly`].
#[derive(Default)]
pub struct Silly;

impl Player for Silly {
    fn name(&self) -> &str {
        "silly"
    }

    fn choose(&mut self, choice: &Choice) -> Action4 {
        silly::choose(&choice.species, &choice.hand)
    }

    fn feed_next(&mut self, state: &State) -> FeedingChoice {
        silly::feed_next(&state.species, state.other_rows())
    }
}
