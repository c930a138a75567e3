//! `referee schema`.

use crate::Registry;
use anyhow::Result;
use std::io::{self, Write};
use std::process::ExitCode;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A game as `referee games` lists it
    game: String,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<ExitCode> {
    writeln!(io::stdout(), "{:#}", (registry.find(&args.game)?.json.schema)().as_value())?;
    Ok(ExitCode::SUCCESS)
}
