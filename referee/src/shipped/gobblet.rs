//! Gobblet.

use crate::GameEntry;

pub(super) fn entry() -> GameEntry {
    GameEntry::new(baselines::gobblet::PLAYERS)
}
