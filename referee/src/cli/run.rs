//! `referee run`.

use super::progress::{self, DivertedStdout};
use crate::config::{Config, Isolation, MAX_GAMES};
use crate::engine::{Ending, MAX_WIDTH, Match};
use crate::link::Settings;
use crate::record::Record;
use crate::replay::Replay;
use crate::results::{Format, Tally};
use crate::seed::Seed;
use crate::{Registry, entrant, interrupt, schedule, text};
use anyhow::{Context, Result};
use clap::value_parser;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The match's TOML file
    config: PathBuf,
    /// Play this many games, whatever the config says
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// Use this seed, whatever the config says
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// Worker threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// The most tables in one player's batch; 1 plays one table at a time
    #[arg(long, value_name = "N", default_value_t = MAX_WIDTH as u16, value_parser = value_parser!(u16).range(1..=MAX_WIDTH as i64))]
    width: u16,
    /// How players are kept apart [default: process]
    #[arg(long, value_enum)]
    isolation: Option<Isolation>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also print each player's points in every game
    #[arg(long)]
    each_game: bool,
    /// Exit with 1 if any player has a fault
    #[arg(long)]
    strict: bool,
    /// Show just game N, move by move, after playing the games before it in its series
    #[arg(long, value_name = "N")]
    only: Option<u64>,
    /// Show what players print, labelled by player, and do not count it as a fault
    #[arg(long)]
    allow_output: bool,
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<ExitCode> {
    let mut config = Config::load(&args.config, registry)?;
    config.games = args.games.unwrap_or(config.games);
    let seed = args.seed.or(config.seed).map_or_else(Seed::random, Ok)?;
    if seed.is_guessable() && config.players.iter().any(|player| player.globbed) {
        log::warn!("a player can guess the seed {seed} from its first hand. Leave `seed` out when results count.");
    }
    let info = config.rules.info();
    let length = config.series.map_or(info.series.get(), |length| length.0);
    let mut series = schedule::single_table(config.players.len(), config.games, length, seed);
    let only = args
        .only
        .map(|game| {
            series
                .find(|series| series.contains(game))
                .with_context(|| format!("there is no game {game}: the games are numbered from 1 to {}", config.games))
        })
        .transpose()?;

    interrupt::catch()?;
    let settings = Settings {
        limits: config.limits.clone(),
        isolation: args.isolation.unwrap_or(config.isolation),
        allow_output: args.allow_output,
    };
    let diverted = (settings.isolation == Isolation::None).then(DivertedStdout::new).transpose()?;
    let entrants = entrant::prepare_all(&config.players, &info, &settings)?;
    let mut contest = Match::new(config.rules.clone(), seed, entrants, settings);
    contest.jobs = args.jobs.map_or(contest.jobs, usize::from);
    contest.width = args.width.into();
    contest.duplicate_deals |= config.duplicate_deals;
    (contest.record_moves, contest.last_game) = (args.only.is_some(), args.only);

    let mut tally = Tally::new(info, seed, contest.names(), config.limits.clone());
    if args.each_game || args.only.is_some() {
        tally.keep_each_game();
    }
    contest.load_faults().iter().for_each(|record| tally.add(record));
    let mut shown = None;
    let ending = match only {
        Some(series) => contest.play([series].into_iter(), |records| {
            for record in records {
                if let Record::Game(game) = record
                    && Some(game.number) == args.only
                {
                    tally.add(record);
                    shown = Some(game.clone());
                }
            }
            Ok(ControlFlow::Continue(()))
        })?,
        None => {
            let bar = progress::bar(config.games);
            contest.play(series, |records| {
                records.iter().for_each(|record| tally.add(record));
                bar.set_position(tally.games());
                Ok(ControlFlow::Continue(()))
            })?
        }
    };
    drop(diverted);

    let mut out = BufWriter::new(io::stdout().lock());
    let mut results = tally.results(ending == Ending::Finished);
    if let Some(game) = shown.filter(|_| args.format == Format::Table) {
        Replay::new(config.rules.as_ref(), seed, &contest.names(), &game).write_text(&mut out)?;
        results.each_game = None;
        writeln!(out)?;
    }
    results.add_reproduction(&args.reproduction(seed));
    results.write(args.format, &mut out)?;
    out.flush()?;
    Ok(match ending {
        Ending::Interrupted => interrupt::EXIT_CODE.into(),
        _ if args.strict && !results.faults.is_empty() => super::FAILED.into(),
        _ => ExitCode::SUCCESS,
    })
}

impl Args {
    /// The command that plays the same games again.
    fn reproduction(&self, seed: Seed) -> String {
        let games = self.games.map_or(String::new(), |games| format!(" --games {games}"));
        let output = if self.allow_output { " --allow-output" } else { "" };
        format!("referee run {} --seed {seed}{games}{output}", text::shell_word(&self.config.to_string_lossy()))
    }
}
