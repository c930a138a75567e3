//! Players on other machines: a sign-up over TCP, and then the lines that a program speaks.

mod client;
mod reception;
mod seat;

pub(crate) use client::Client;
pub(crate) use reception::Reception;

use serde::{Deserialize, Serialize};

/// The lines that only a remote player meets.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Courtesy {
    /// From the referee, as soon as it takes the call.
    Hello { game: String, message_version: u32 },
    /// From the player.
    SignUp { name: Option<String>, token: Option<String> },
    /// From the referee: the player has a seat.
    Welcome { answer_ms: u64 },
    /// From the referee, as it hangs up on a player that it refuses or cuts off.
    Goodbye { reason: String },
}
