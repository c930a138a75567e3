//! Trains the Sushi Go champion's model by self-play, and prints it.
//!
//! Four champions start from a model that picks at random. Each fits its model to the picks that its
//! search makes; the mean of the four then guides the search of the next generation.

use games::sushigo::{Adapter, Options};
use sushigo_champion::{Champion, Model};

const GENERATIONS: u64 = 8;
const GAMES_A_GENERATION: u64 = 300;
const EFFORT: usize = 4_000;

fn main() -> Result<(), games::Refused> {
    let mut model = Model::default();
    for generation in 0..GENERATIONS {
        let mut table = [(); 4].map(|()| Adapter::new(Champion::new(model.clone(), EFFORT)));
        for game in 0..GAMES_A_GENERATION {
            games::play(&Options::default(), generation * GAMES_A_GENERATION + game, &mut table)?;
        }
        model = Model::mean(&table.iter().filter_map(|seat| seat.player.own_model()).collect::<Vec<_>>());
        eprintln!("generation {} of {GENERATIONS} is done", generation + 1);
    }
    print!("{model}");
    Ok(())
}
