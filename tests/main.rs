//! End-to-end tests: the real binary, with real libraries.

mod evolution;
mod support;
mod sushigo;
