//! The evolution ladder.
