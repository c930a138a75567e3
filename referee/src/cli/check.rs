//! `referee check`.

use crate::check::report::{self, Format};
use crate::check::{self, Policy, Verdict};
use crate::{Registry, interrupt, parallel, terminal};
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Packages, built libraries, or repositories with a folder named `competition`
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A TOML file that switches rules off or tunes them
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// Submissions checked at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<ExitCode> {
    let policy = args.policy.as_ref().map(|file| Policy::load(file, registry)).transpose()?.unwrap_or_default();
    for path in &args.paths {
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    }
    interrupt::catch()?;
    let verdicts = parallel::map(&args.paths, args.jobs.map(usize::from), |path| {
        // Dropping the entrant removes its staged copy.
        Ok(Verdict { entrant: None, ..check::check(path, &[], &policy, registry)? })
    })?;
    terminal::print_with(|out| report::write(&verdicts, args.format, out))?;
    Ok(if verdicts.iter().all(Verdict::ok) { ExitCode::SUCCESS } else { super::FAILED.into() })
}
