//! End-to-end tests: the real binary, with real libraries.

mod animals;
mod batching;
mod config;
mod confinement;
mod evolution;
mod faults;
mod run;
mod support;
mod sushigo;
