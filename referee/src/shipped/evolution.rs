//! Evolution.

use crate::GameEntry;

pub(super) fn entry() -> GameEntry {
    GameEntry::new(baselines::evolution::PLAYERS)
}
