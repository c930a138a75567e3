//! The JSON lines that players in other languages read.

use player_abi::{Seat, Setup};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One line from the referee to a player.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Line<Event, Prompt, View, Action> {
    /// A new player object begins: forget all that came before.
    Init {
        /// The name of the game.
        game: String,
        #[serde(flatten)]
        setup: Setup,
    },
    /// A game begins.
    NewGame {
        /// The receiver's seat.
        seat: Seat,
        /// Everyone's name, in seat order.
        seating: Vec<String>,
    },
    /// Something happened. It needs no answer.
    Event { event: Event },
    /// Answer with one action, on one line.
    Act {
        /// Everything that the receiver may know now.
        view: View,
        /// The request itself, which is all that a player who follows the events needs.
        prompt: Prompt,
        /// Actions that will be accepted.
        legal: Vec<Action>,
        /// False when there are too many legal actions to list, and `legal` holds only some.
        complete: bool,
    },
}

/// The lines that are the same in every game.
pub(super) type Plain = Line<(), (), (), ()>;

impl<E: Serialize, P: Serialize, V: Serialize, A: Serialize> Line<E, P, V, A> {
    pub fn write(&self, out: &mut Vec<u8>) {
        serde_json::to_writer(&mut *out, self).expect("a game's messages can be written as JSON");
        out.push(b'\n');
    }
}
