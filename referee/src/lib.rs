//! Runs programming competitions on board and card games.
//!
//! The `referee` command is [`main`] over [`Registry::shipped`]. To add a game, build the same
//! command around a registry that also holds yours: see `docs/adding-a-game.md`. To play one game
//! between player objects of your own, use an [`Administrator`].

pub mod administrator;
mod check;
mod cli;
mod compare;
mod config;
mod engine;
mod entrant;
mod fault;
mod grade;
mod interrupt;
mod junit;
mod link;
mod manifest;
#[allow(unsafe_code)]
mod os;
mod parallel;
mod record;
mod registry;
mod replay;
mod results;
mod run;
mod scaffold;
mod schedule;
mod seed;
mod sequential;
mod shipped;
mod slurm;
mod spreadsheet;
mod store;
mod submission;
mod table;
mod terminal;
mod text;
mod web;

pub use administrator::Administrator;
pub use baselines::Builtin;
pub use cli::main;
pub use registry::{GameEntry, Registry, Tool};
pub use web::BrowserView;
