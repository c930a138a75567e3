//! `referee replay`.

use crate::store::Stored;
use crate::{Registry, web};
use anyhow::Result;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A results file, as `run --out` writes
    #[arg(value_name = "FILE.db")]
    file: PathBuf,
    /// The game's number, from 1
    #[arg(value_name = "N")]
    game: u64,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    /// One page that needs no network, to step through in a browser
    Html,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<ExitCode> {
    let file = Stored::open(&args.file, registry)?;
    let game = file.game(args.game)?;
    let replay = file.replay(&game)?;
    let mut out = BufWriter::new(io::stdout().lock());
    match args.format {
        Format::Text => replay.write_text(&mut out)?,
        Format::Json => writeln!(out, "{:#}", replay.into_json()?)?,
        Format::Html => {
            let view = &registry.find(&file.manifest.terms.game)?.view;
            out.write_all(web::replay::page(view, args.game, replay)?.as_bytes())?;
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
