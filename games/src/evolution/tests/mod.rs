//! Tests of the rules, and short ways to set a table for them.

mod attacks;
mod cards;
mod dealer;
mod feeding;
mod messages;

use super::*;
use serde::de::DeserializeOwned;
use serde_json::Value;

fn species(population: u8, body: u8, traits: &[Trait]) -> Species {
    Species { population, body, traits: Traits::new(traits.iter().copied()).unwrap(), ..Species::NEW }
}

fn fed(food: u8, species: Species) -> Species {
    Species { food, ..species }
}

/// Players with these rows and no cards, and the sorted deck.
fn table(hole: usize, rows: &[&[Species]]) -> Table {
    Table::new(rows.iter().map(|row| PlayerState::new(row.to_vec(), Vec::new(), 0)).collect(), hole, Card::DECK.into())
}

/// What each species has eaten.
fn food(table: &Table) -> Vec<Vec<u8>> {
    table.players.iter().map(|player| player.species.iter().map(|one| one.food).collect()).collect()
}

fn parse<T: DeserializeOwned>(json: Value) -> T {
    serde_json::from_value(json).unwrap()
}
