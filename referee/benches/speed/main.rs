//! `cargo bench`: the figures of `docs/performance.md`. Name sections after `--` to run only those.
//!
//! Costs are ratios within one run, to a yardstick: a program that plays random games of Sushi Go
//! with nothing but the rules, and prints its games a second. `YARDSTICK` names its source file.

mod measure;

use anyhow::{Context, Result};
use games::{Game, Rng};
use measure::{Measured, measure, processor_seconds};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{env, fs, thread};
use tempfile::TempDir;

const REFEREE: &str = env!("CARGO_BIN_EXE_referee");
/// Four players pick 24 times each.
const SUSHI_DECISIONS: f64 = 96.0;
/// Large, so that the referee does not warn of it.
const SEED: &str = "0x10000000000000001";
const ONE_JOB: &[&str] = &["--jobs", "1"];
const ONE_TABLE: &[&str] = &["--jobs", "1", "--width", "1"];

type Section = fn(&Bench) -> Result<()>;
const SECTIONS: [(&str, Section); 8] = [
    ("batched", batched),
    ("jobs", jobs),
    ("one-table", one_table),
    ("memory", memory),
    ("store", store),
    ("games", each_game),
    ("languages", languages),
    ("class", class),
];

fn main() -> Result<()> {
    let wanted: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let bench = Bench::new()?;
    println!("{:<44}{:>10}{:>14}{:>11}{:>9}", "", "games", "games/cpu s", "yardsticks", "wall s");
    for (name, section) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            section(&bench)?;
        }
    }
    Ok(())
}

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate is in a workspace")
}

struct Bench {
    scratch: TempDir,
    yardstick: Option<PathBuf>,
}

impl Bench {
    fn new() -> Result<Bench> {
        let scratch = tempfile::tempdir()?;
        let source = env::var_os("YARDSTICK").map_or(checkout().join("../shared/yardstick.rs"), PathBuf::from);
        let yardstick = source.exists().then(|| scratch.path().join("yardstick"));
        match &yardstick {
            Some(program) => drop(measure(
                Command::new("rustc").args(["-O", "--edition=2021", "-o"]).args([program, &source]),
                false,
            )?),
            None => println!("There is no {}, so costs in yardsticks are left out.", source.display()),
        }
        Ok(Bench { scratch, yardstick })
    }

    /// Its games in a processor second, and its wall time.
    fn yardstick(&self) -> Result<Option<(f64, f64)>> {
        let Some(program) = &self.yardstick else { return Ok(None) };
        let ran = measure(&mut Command::new(program), false)?;
        let per_wall_second: f64 =
            ran.stdout.split(' ').next().unwrap_or_default().parse().context("the yardstick printed no rate")?;
        Ok(Some((per_wall_second * ran.wall / ran.processor, ran.wall)))
    }

    /// Writes a config, and has its players built so that building is not measured.
    fn config(&self, head: &str, package: &str, count: usize) -> Result<PathBuf> {
        let (file, package) = (self.scratch.path().join("match.toml"), checkout().join(package));
        fs::write(
            &file,
            format!("seed = {SEED:?}\n{head}\n[[players]]\npath = '{}'\ncount = {count}\n", package.display()),
        )?;
        measure(&mut run(&file, 1, &[]), false)?;
        Ok(file)
    }

    fn sushi(&self, package: &str, more: &str) -> Result<PathBuf> {
        self.config(&format!("game = 'sushigo'\nseries = 100\n{more}"), package, 4)
    }

    fn starters(&self) -> Result<PathBuf> {
        self.sushi("players/sushigo-random", "")
    }

    /// Prints the median of three runs, each beside a run of the yardstick.
    fn row(&self, label: &str, games: u64, mut play: impl FnMut() -> Result<Measured>) -> Result<Measured> {
        let mut runs = (0..3).map(|_| Ok((self.yardstick()?, play()?))).collect::<Result<Vec<_>>>()?;
        let cost = |(yardstick, ran): &(Option<(f64, f64)>, Measured)| {
            yardstick.map_or(1.0, |(rate, _)| rate) * ran.processor / games as f64
        };
        runs.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        let median = runs.swap_remove(1);
        let yardsticks = median.0.map_or("-".to_owned(), |_| format!("{:.1}", cost(&median)));
        println!(
            "  {label:<42}{games:>10}{:>14.0}{yardsticks:>11}{:>9.2}",
            games as f64 / median.1.processor,
            median.1.wall
        );
        Ok(median.1)
    }

    fn play(&self, label: &str, config: &Path, games: u64, flags: &[&str]) -> Result<Measured> {
        self.row(label, games, || measure(&mut run(config, games, flags), false))
    }
}

fn run(config: &Path, games: u64, flags: &[&str]) -> Command {
    let mut command = Command::new(REFEREE);
    command.arg("run").arg(config).args(["--strict", "--games", &games.to_string()]).args(flags);
    command
}

fn batched(bench: &Bench) -> Result<()> {
    bench.play("isolated and confined", &bench.starters()?, 204_800, ONE_JOB)?;
    bench.play(
        "isolated, confinement off",
        &bench.sushi("players/sushigo-random", "[limits]\nconfinement = 'off'")?,
        204_800,
        ONE_JOB,
    )?;
    bench.play("--isolation none", &bench.starters()?, 204_800, &["--jobs", "1", "--isolation", "none"]).map(drop)
}

fn jobs(bench: &Bench) -> Result<()> {
    let config = bench.starters()?;
    let one = bench.play("one job", &config, 409_600, ONE_JOB)?;
    let two = bench.play("two jobs", &config, 409_600, &["--jobs", "2"])?;
    println!("  two jobs play {:.2} times as fast as one", one.wall / two.wall);
    if let (Some(program), Some((_, alone))) = (&bench.yardstick, bench.yardstick()?) {
        let pair = measure(Command::new("sh").args(["-c", r#""$0" & "$0"; wait"#]).arg(program), false)?;
        println!("  two yardsticks play {:.2} times as fast as one", 2.0 * alone / pair.wall);
    }
    Ok(())
}

fn one_table(bench: &Bench) -> Result<()> {
    const GAMES: u64 = 3000;
    let config = bench.starters()?;
    let per_decision = |ran: Measured| {
        let [processor, wall] = [ran.processor, ran.wall].map(|seconds| seconds * 1e6 / GAMES as f64 / SUSHI_DECISIONS);
        println!("  a decision takes {processor:.1} µs of processor time and {wall:.1} µs of wall time");
    };
    per_decision(bench.play("one table at a time", &config, GAMES, ONE_TABLE)?);
    let done = AtomicBool::new(false);
    let busy = thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while !done.load(Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let ran = bench.play("the same, with every core busy", &config, GAMES, ONE_TABLE);
        done.store(true, Relaxed);
        ran
    });
    busy.map(per_decision)
}

fn memory(bench: &Bench) -> Result<()> {
    for games in [100_000, 1_000_000] {
        let ran = measure(&mut run(&bench.starters()?, games, ONE_JOB), true)?;
        println!("  {games} games take {:.1} MiB in all processes", ran.peak_bytes as f64 / f64::from(1 << 20));
    }
    Ok(())
}

fn store(bench: &Bench) -> Result<()> {
    const GAMES: u64 = 204_800;
    let config = bench.starters()?;
    let plain = bench.play("without --out", &config, GAMES, ONE_JOB)?;
    let mut bytes = 0;
    let stored = bench.row("with --out", GAMES, || {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("results.db");
        let ran = measure(run(&config, GAMES, ONE_JOB).arg("--out").arg(&file), false)?;
        bytes = fs::metadata(file)?.len();
        Ok(ran)
    })?;
    println!(
        "  storing keeps {:.0}% of the rate, and takes {} bytes a game",
        100.0 * plain.processor / stored.processor,
        bytes / GAMES
    );
    Ok(())
}

fn each_game(bench: &Bench) -> Result<()> {
    game::<games::sushigo::SushiGo>(bench, 102_400)?;
    game::<games::highlow::Highlow>(bench, 1024)?;
    game::<games::ingenious::Ingenious>(bench, 2048)?;
    game::<games::evolution::Evolution>(bench, 10_240)?;
    game::<games::gobblet::Gobblet>(bench, 20_480)
}

/// Its starters through the referee, and its rules alone.
fn game<G: Game>(bench: &Bench, games: u64) -> Result<()> {
    let (name, seats) = (G::INFO.name, G::INFO.usual_seats);
    let head = format!("game = '{name}'\nseries = {}", G::INFO.series.get().min(100));
    bench.play(
        &format!("{name}, {seats} starters"),
        &bench.config(&head, &format!("players/{name}-random"), seats)?,
        games,
        ONE_JOB,
    )?;

    // Choosing the moves is a player's work, so only playing them again is timed.
    const DEALS: u64 = 128;
    let deal = |seed: u64| G::new(&Default::default(), seats, Rng::new(seed), &mut ());
    let random_moves = |seed: u64| {
        let (mut game, mut rng) = (deal(seed), Rng::new(!seed));
        let next = move || {
            let seat = game.to_act().first()?;
            let action = rng.choose(&game.legal(seat).actions).clone();
            game.apply(seat, action.clone(), &mut ()).ok().map(|()| (seat, action))
        };
        std::iter::from_fn(next).collect::<Vec<_>>()
    };
    let scripts: Vec<_> = (0..DEALS).map(random_moves).collect();
    bench
        .row(
            &format!("{name}, its rules alone ({} moves)", scripts.iter().map(Vec::len).sum::<usize>() as u64 / DEALS),
            games,
            || {
                let (processor, start) = (processor_seconds(libc::RUSAGE_SELF), std::time::Instant::now());
                for seed in (0..DEALS).cycle().take(games as usize) {
                    let mut game = deal(seed);
                    scripts[seed as usize]
                        .iter()
                        .try_for_each(|(seat, action)| game.apply(*seat, action.clone(), &mut ()))?;
                    std::hint::black_box(game.outcome());
                }
                Ok(Measured {
                    wall: start.elapsed().as_secs_f64(),
                    processor: processor_seconds(libc::RUSAGE_SELF) - processor,
                    peak_bytes: 0,
                    stdout: String::new(),
                })
            },
        )
        .map(drop)
}

fn languages(bench: &Bench) -> Result<()> {
    bench.play("four C libraries", &bench.sushi("examples/players/c", "")?, 6400, ONE_JOB)?;
    bench.play("four Python programs", &bench.sushi("examples/players/python", "")?, 400, ONE_JOB).map(drop)
}

fn class(bench: &Bench) -> Result<()> {
    const GAMES: u64 = 200_000;
    // Under a name of its own, each is staged and loaded like a different submission.
    let class = tempfile::tempdir()?;
    for student in 0..200 {
        std::os::unix::fs::symlink(
            checkout().join("players/sushigo-random"),
            class.path().join(format!("s{student}")),
        )?;
    }
    let head = "game = 'sushigo'\n[tournament]\nformat = 'balanced'\nseats = 4";
    let config = bench.config(head, &class.path().join("*").to_string_lossy(), 1)?;
    let limited = || {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", r#"ulimit -n 1024 && exec "$@""#, "sh", REFEREE])
            .args(run(&config, GAMES, &["--jobs", "2"]).get_args());
        shell
    };
    bench.row("200 entrants, two jobs, 1,024 open files", GAMES, || measure(&mut limited(), false))?;
    println!("  they take {} MiB in all processes", measure(&mut limited(), true)?.peak_bytes >> 20);
    Ok(())
}
