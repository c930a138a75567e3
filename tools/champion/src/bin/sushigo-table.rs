//! Prints the win rates of the Sushi Go ladder and champion, each against copies of one rung.

use baselines::sushigo::PLAYERS as LADDER;
use clap::{Parser, ValueEnum, value_parser};
use games::player_abi::Agent;
use games::sushigo::{Adapter, Options, SushiGo};
use games::{Refused, Rng, Seat};
use sushigo_champion::{Book, Champion, EFFORT};

const MODEL: &str = include_str!("../../../../players/sushigo-champion/model.txt");

type Player = Box<dyn Agent<Game = SushiGo>>;

/// Prints a Markdown table of win rates in percent, with 95% intervals.
#[derive(Parser)]
struct Args {
    rows: Rows,
    /// Games for each figure
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Decides every deal and every player's seed
    #[arg(long, default_value_t = 2026)]
    seed: u64,
    /// Seats at the table
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u8).range(2..=5))]
    players: u8,
    /// Games played by the same player objects; the champion has a row for each length
    #[arg(long, default_values_t = [1, 500], num_args = 1.., value_parser = value_parser!(u32).range(1..))]
    series: Vec<u32>,
}

#[derive(Clone, ValueEnum)]
enum Rows {
    /// Each rung, against the rungs below it
    Ladder,
    /// The champion, against every rung
    Champion,
}

fn main() -> Result<(), Refused> {
    let args = Args::parse();
    match args.rows {
        Rows::Ladder => {
            print_heading(&args, "One player", LADDER.len() - 1);
            for (below, rung) in LADDER.iter().enumerate().skip(1) {
                let cells = cells(&args, &rung.create, 1, below)?;
                println!("| `{}` |{cells}{}", rung.name, " |".repeat(LADDER.len() - 1 - below));
            }
        }
        Rows::Champion => {
            let book = Book::parse(MODEL).expect("model.txt is damaged: restore it, or train it again");
            let champion = || Box::new(Adapter::new(Champion::new(book.clone(), EFFORT))) as Player;
            print_heading(&args, "Series", LADDER.len());
            for &series in &args.series {
                println!("| {series} |{}", cells(&args, &champion, series, LADDER.len())?);
            }
        }
    }
    Ok(())
}

fn print_heading(args: &Args, corner: &str, rungs: usize) {
    let columns: String =
        LADDER[..rungs].iter().map(|rung| format!(" {} × `{}` |", args.players - 1, rung.name)).collect();
    println!("| {corner} |{columns}\n|{}", "---|".repeat(1 + rungs));
}

/// How `one` does against each of the lowest `rungs`.
fn cells(args: &Args, one: &dyn Fn() -> Player, series: u32, rungs: usize) -> Result<String, Refused> {
    let cell = |rival| Ok(format!(" {} |", with_interval(win_rate(args, one, rival, series)?, args.games)));
    LADDER[..rungs].iter().map(|rung| cell(rung.create)).collect()
}

/// Picks are simultaneous and the rivals are alike, so every seat is as good as the first.
fn win_rate(args: &Args, one: &dyn Fn() -> Player, rival: fn() -> Player, series: u32) -> Result<f64, Refused> {
    let (mut seeds, mut table, mut wins) = (Rng::new(args.seed), Vec::new(), 0.0);
    for game in 0..args.games {
        if game % series == 0 {
            table = std::iter::once(one()).chain((1..args.players).map(|_| rival())).collect();
        }
        wins += games::play(&Options::default(), seeds.next_u64(), &mut table)?.win_share(Seat::new(0));
    }
    Ok(wins / f64::from(args.games))
}

/// Wilson's interval, which stays honest near 100%.
fn with_interval(rate: f64, games: u32) -> String {
    let pull = 1.96 * 1.96 / f64::from(games);
    let spread = (pull * (rate * (1.0 - rate) + pull / 4.0)).sqrt();
    let [low, high] = [-spread, spread].map(|spread| 100.0 * (rate + pull / 2.0 + spread) / (1.0 + pull));
    format!("{:.1} ({low:.1} to {high:.1})", 100.0 * rate)
}
