//! The rules of gobblet.
