//! Trains the Sushi Go champion's book of styles from nothing, and prints it.
//!
//! A champion fits a model to everyone at its table, itself included. Those fitted in one generation guide
//! the search of the next: first among champions, and then against each rung of the ladder.

use games::player_abi::Agent;
use games::sushigo::{Adapter, MAX_PLAYERS, Options, SushiGo};
use games::{Refused, Seat};
use std::any::Any;
use sushigo_champion::{Book, Champion, Model, Style};

const EFFORT: usize = 4_000;
const SELF_PLAY_GENERATIONS: u64 = 5;
const SELF_PLAY_GAMES: u64 = 120;
const RUNG_GAMES: u64 = 600;
/// Most games have four players, but the longer hands of small tables need weights too.
const TABLE_SIZES: [usize; 10] = [2, 4, 4, 3, 4, 4, 5, 4, 4, 4];

/// A player of any type, which can be taken back from a mixed table.
trait Seated: Agent<Game = SushiGo> + Any {}
impl<A: Agent<Game = SushiGo> + Any> Seated for A {}

fn main() -> Result<(), Refused> {
    let mut strong = Model::default();
    for generation in 0..SELF_PLAY_GENERATIONS {
        strong = self_play(&strong, generation * SELF_PLAY_GAMES)?;
        eprintln!("self-play: generation {} of {SELF_PLAY_GENERATIONS} is done", generation + 1);
    }
    let mut styles = vec![among_equals(&strong)];
    for rung in baselines::sushigo::PLAYERS {
        styles.push(study(rung.name, rung.create, &strong)?);
        eprintln!("{} is done", rung.name);
    }
    print!("{}", Book(styles.into()));
    Ok(())
}

fn among_equals(model: &Model) -> Style {
    Style { label: "self-play".into(), habits: model.clone(), reply: model.clone() }
}

/// The mean of what four champions, who start from `model`, come to pick.
fn self_play(model: &Model, first_seed: u64) -> Result<Model, Refused> {
    let mut table = [(); MAX_PLAYERS].map(|()| Adapter::new(Champion::new(Book([among_equals(model)].into()), EFFORT)));
    for (seed, &size) in (first_seed..first_seed + SELF_PLAY_GAMES).zip(TABLE_SIZES.iter().cycle()) {
        games::play(&Options::default(), seed, &mut table[..size])?;
    }
    Ok(Model::mean(&[0, 1, 2, 3].map(|seat| fitted(&table[seat].player, seat))))
}

/// How the players that `create` makes pick, and how a champion picks among them.
fn study(label: &str, create: fn() -> Box<dyn Agent<Game = SushiGo>>, strong: &Model) -> Result<Style, Refused> {
    let unknown = Style { label: label.into(), habits: Model::default(), reply: strong.clone() };
    let mut table: Vec<Box<dyn Seated>> = vec![Box::new(Adapter::new(Champion::new(Book([unknown].into()), EFFORT)))];
    table.extend((1..MAX_PLAYERS).map(|_| Box::new(create()) as _));
    for (seed, &size) in (0..RUNG_GAMES).zip(TABLE_SIZES.iter().cycle()) {
        games::play(&Options::default(), seed, &mut table[..size])?;
    }
    let first: &dyn Any = &*table[0];
    let champion = &first.downcast_ref::<Adapter<Champion>>().expect("the champion has the first seat").player;
    let habits = Model::mean(&[1, 2, 3].map(|seat| fitted(champion, seat)));
    Ok(Style { label: label.into(), habits, reply: fitted(champion, 0).clone() })
}

fn fitted(champion: &Champion, seat: usize) -> &Model {
    champion.fitted_model(Seat::new(seat)).expect("four seats have played")
}
