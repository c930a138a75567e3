//! The rules of highlow.
