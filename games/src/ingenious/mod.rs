//! The rules of ingenious.
