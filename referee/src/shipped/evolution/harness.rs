//! The course's test harnesses. Each makes the silly player's decisions.

use super::shapes::{Configuration, Labelled, Neighbour, Player};
use anyhow::{Context, Result, ensure};
use games::evolution::{FeedingChoice, Row, Species, Table, Trait, silly};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::num::NonZeroUsize;

// Far above any real game's. The work of a feeding can grow with the cube of its species.
const MAX_SPECIES: usize = 1_000;
const MAX_CARDS: usize = 10_000;

/// Runs a harness. As the course requires, input that breaks a constraint gets no answer, and is no error.
pub(super) fn read<In: DeserializeOwned, Out>(input: Value, harness: fn(In) -> Result<Out>) -> Result<Option<Out>> {
    let species = count(&input, |pair| matches!(pair, [label, _] if label == "traits"));
    ensure!(species <= MAX_SPECIES, "an input may have at most {MAX_SPECIES} species, and this has {species}");
    let cards = count(&input, |card| matches!(card, [Value::Number(_), Value::String(_)]));
    ensure!(cards <= MAX_CARDS, "an input may have at most {MAX_CARDS} cards, and this has {cards}");

    let answer = serde_json::from_value(input).map_err(Into::into).and_then(harness);
    Ok(answer.inspect_err(|reason| log::info!("no answer: {reason:#}")).ok())
}

/// The arrays that are `wanted`, at any depth.
fn count(value: &Value, wanted: fn(&[Value]) -> bool) -> usize {
    let Value::Array(items) = value else { return 0 };
    usize::from(wanted(items)) + items.iter().map(|item| count(item, wanted)).sum::<usize>()
}

pub(super) fn xattack((defender, attacker, left, right): (Species, Species, Neighbour, Neighbour)) -> Result<bool> {
    ensure!(attacker.has(Trait::Carnivore), "the attacker is no carnivore");
    let row: Row = left.0.into_iter().chain([defender]).chain(right.0).collect();
    Ok(attacker.can_attack(&row, usize::from(left.0.is_some())))
}

pub(super) fn xfeed((player, _hole, others): (Player, NonZeroUsize, Vec<Player>)) -> Result<FeedingChoice> {
    ensure!(!others.iter().chain([&player]).any(|one| one.lists_cards), "these players must not list cards");
    let own = &player.state.species;
    let choice = silly::feed_next(own, others.iter().map(|other| &other.state.species[..]));
    // At this stage of the course, a player could still attack itself, and the silly one declined to.
    let could_attack_own_row = |one: &Species| one.is_hungry() && (0..own.len()).any(|prey| one.can_attack(own, prey));
    ensure!(choice != FeedingChoice::Pass || own.iter().any(could_attack_own_row), "the player has no way to feed");
    Ok(choice)
}

pub(super) fn xsilly((player, _before, _after): (Player, Vec<Row>, Vec<Row>)) -> Result<Labelled> {
    ensure!(player.state.hand.len() >= 3, "the silly player needs at least 3 cards");
    Ok(silly::choose(&player.state.species, &player.state.hand).into())
}

pub(super) fn xstep(mut configuration: Configuration) -> Result<Value> {
    if configuration.table.hole > 0 {
        silly_step(&mut configuration.table, 0)?;
    }
    Ok(configuration.to_json())
}

pub(super) fn xstep4((mut configuration, actions): (Configuration, Vec<Labelled>)) -> Result<Value> {
    let table = &mut configuration.table;
    ensure!(actions.len() == table.players.len(), "each player needs one action");
    for (player, action) in actions.into_iter().enumerate() {
        table.play_cards(player, &action.try_into()?).with_context(|| format!("action {player} is illegal"))?;
    }
    table.begin_feeding();
    while let Some(player) = table.next_to_feed() {
        silly_step(table, player)?;
    }
    Ok(configuration.to_json())
}

fn silly_step(table: &mut Table, player: usize) -> Result<()> {
    Ok(table.feed(player, silly::feed_next(&table.players[player].species, table.others(player)))?)
}
