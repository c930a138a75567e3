//! A student's Nim player, built as a library: `cargo build --example nim_player`.

// In a course these rules would be a crate that the player depends on.
#[expect(dead_code, reason = "this player does not look for the winning move")]
mod rules;

use rules::{Adapter, Heaps, Player, Take};

#[derive(Default)]
struct OneAtATime;

impl Player for OneAtATime {
    fn name(&self) -> &str {
        "one-at-a-time"
    }

    fn take(&mut self, heaps: Heaps) -> Take {
        heaps.takes()[0]
    }
}

player_abi::export_agent!(Adapter<OneAtATime>);
