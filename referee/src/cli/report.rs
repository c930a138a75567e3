//! `referee report`.

use crate::Registry;
use crate::results::{Extras, Format, Results};
use crate::store::Stored;
use anyhow::Result;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A results file, as `run --out` writes
    #[arg(value_name = "FILE.db")]
    file: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    extras: Extras,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<ExitCode> {
    print(&Stored::open(&args.file, registry)?.results(args.extras)?, args.format)?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn print(results: &Results, format: Format) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    results.write(format, &mut out)?;
    Ok(out.flush()?)
}
