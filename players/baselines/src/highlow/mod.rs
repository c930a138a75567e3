//! The highlow ladder.
