//! End-to-end tests: the real binary, with real libraries.

mod administrator;
mod animals;
mod batching;
mod compare;
mod config;
mod confinement;
mod evolution;
mod faults;
mod gobblet;
mod highlow;
mod ingenious;
mod nim;
mod report;
mod run;
mod support;
mod sushigo;
