//! The gobblet ladder.
