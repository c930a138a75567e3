//! The JSON that only the harnesses use: players with ids, configurations, and labelled card actions.

use anyhow::{Result, bail, ensure};
use games::evolution::{Action4, Card, Growth, NewSpecies, PlayerState, Replacement, Species, Table};
use player_abi::MAX_SEATS;
use serde::{Deserialize, Serialize};
use serde_json::{Value, from_value, json};
use std::num::NonZeroU64;

/// `[["id", 1], ["species", [...]], ["bag", 0]]`, and `["cards", [...]]` after those if it has any.
#[derive(Deserialize)]
#[serde(try_from = "Vec<(String, Value)>")]
pub(super) struct Player {
    id: NonZeroU64,
    pub state: PlayerState,
    pub lists_cards: bool,
}

impl TryFrom<Vec<(String, Value)>> for Player {
    type Error = anyhow::Error;

    fn try_from(pairs: Vec<(String, Value)>) -> Result<Player> {
        let (labels, mut values): (Vec<String>, Vec<Value>) = pairs.into_iter().unzip();
        let lists_cards = labels == ["id", "species", "bag", "cards"];
        ensure!(lists_cards || labels == ["id", "species", "bag"], "a player has id, species, bag and perhaps cards");
        values.resize(4, json!([]));
        let (id, species, bag, hand) = from_value(Value::Array(values))?;
        Ok(Player { id, state: PlayerState::new(species, hand, bag), lists_cards })
    }
}

/// `[players, hole, deck]`. Players are told apart by position: the course's own cases repeat ids and cards.
#[derive(Deserialize)]
#[serde(try_from = "(Vec<Player>, usize, Vec<Card>)")]
pub(super) struct Configuration {
    ids: Vec<NonZeroU64>,
    pub table: Table,
}

impl TryFrom<(Vec<Player>, usize, Vec<Card>)> for Configuration {
    type Error = anyhow::Error;

    fn try_from((players, hole, deck): (Vec<Player>, usize, Vec<Card>)) -> Result<Configuration> {
        ensure!((1..=MAX_SEATS).contains(&players.len()), "a game cannot have {} players", players.len());
        let (ids, players) = players.into_iter().map(|player| (player.id, player.state)).unzip();
        Ok(Configuration { ids, table: Table::new(players, hole, deck) })
    }
}

impl Configuration {
    pub fn to_json(&self) -> Value {
        let players = self.ids.iter().zip(&self.table.players).map(|(id, player)| {
            let mut pairs = vec![json!(["id", id]), json!(["species", player.species]), json!(["bag", player.bag])];
            pairs.extend((!player.hand.is_empty()).then(|| json!(["cards", player.hand])));
            pairs
        });
        json!([players.collect::<Vec<_>>(), self.table.hole, self.table.deck])
    }
}

/// A species, or `false` at the end of a row.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Neighbour(pub Option<Species>);

impl TryFrom<Value> for Neighbour {
    type Error = serde_json::Error;

    fn try_from(value: Value) -> serde_json::Result<Neighbour> {
        Ok(Neighbour(if value == false { None } else { Some(from_value(value)?) }))
    }
}

/// An [`Action4`] whose growths read `["population", species, card]` and `["body", species, card]`.
#[derive(Serialize, Deserialize)]
pub(super) struct Labelled(usize, Vec<LabelledGrowth>, Vec<LabelledGrowth>, Vec<NewSpecies>, Vec<Replacement>);

type LabelledGrowth = (String, usize, usize);

const POPULATION: &str = "population";
const BODY: &str = "body";

impl From<Action4> for Labelled {
    fn from(Action4 { food, new_species, replacements, populations, bodies }: Action4) -> Labelled {
        let label = |label: &str, growths: Vec<Growth>| {
            growths.into_iter().map(|Growth { species, card }| (label.to_owned(), species, card)).collect()
        };
        Labelled(food, label(POPULATION, populations), label(BODY, bodies), new_species, replacements)
    }
}

impl TryFrom<Labelled> for Action4 {
    type Error = anyhow::Error;

    fn try_from(Labelled(food, populations, bodies, new_species, replacements): Labelled) -> Result<Action4> {
        let strip = |expected: &str, growths: Vec<LabelledGrowth>| {
            if let Some((label, ..)) = growths.iter().find(|(label, ..)| label != expected) {
                bail!("expected {expected:?}, not {label:?}");
            }
            Ok(growths.into_iter().map(|(_, species, card)| Growth { species, card }).collect())
        };
        let (populations, bodies) = (strip(POPULATION, populations)?, strip(BODY, bodies)?);
        Ok(Action4 { food, new_species, replacements, populations, bodies })
    }
}
