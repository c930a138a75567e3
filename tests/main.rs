//! End-to-end tests: the real binary, with real libraries.

mod support;
mod sushigo;
