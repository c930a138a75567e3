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
mod grade;
mod highlow;
mod ingenious;
mod nim;
mod released;
mod report;
mod run;
mod shards;
mod slurm;
mod store;
mod stored;
mod support;
mod sushigo;
mod tournaments;
