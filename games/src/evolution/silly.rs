//! The course's fixed strategy. It is weak, but always legal and cheap to ask in a look-ahead.

use super::feeding_choice::targets;
use super::{Action4, Card, FeedingChoice, Growth, NewSpecies, Replacement, Species, Trait};
use std::cmp::Reverse;

/// Spends the lowest cards: on food, a new species, its trait, its population, its body, and a new trait for it.
///
/// # Panics
/// If the hand is empty.
pub fn choose(species: &[Species], hand: &[Card]) -> Action4 {
    let mut sorted: Vec<usize> = (0..hand.len()).collect();
    sorted.sort_by_key(|&card| hand[card]);
    let mut action = Action4::new(sorted[0]);
    if let [_, card, kind, ref rest @ ..] = sorted[..] {
        let species = species.len();
        action.new_species.push(NewSpecies { card, traits: vec![kind] });
        action.populations.extend(rest.first().map(|&card| Growth { species, card }));
        action.bodies.extend(rest.get(1).map(|&card| Growth { species, card }));
        action.replacements.extend(rest.get(2).map(|&card| Replacement { species, slot: 0, card }));
    }
    action
}

/// Fills the emptiest fat tissue, or else feeds the largest hungry vegetarian, or else sends the largest
/// carnivore that can attack against its largest target. It passes only when there is no option.
///
/// `others` are the other players' rows, from the next in turn order.
pub fn feed_next<'a>(own: &[Species], others: impl Iterator<Item = &'a [Species]> + Clone) -> FeedingChoice {
    let hungry = |carnivore: bool| {
        own.iter().enumerate().filter(move |(_, one)| one.is_hungry() && one.has(Trait::Carnivore) == carnivore)
    };
    let store = || {
        let with_room = own.iter().enumerate().filter(|(_, one)| one.fat_room() > 0);
        let (species, one) = first_greatest(with_room, |(_, one)| (one.fat_room(), size(one)))?;
        Some(FeedingChoice::Fat { species, tokens: one.fat_room().into() })
    };
    let graze = || {
        let (species, _) = first_greatest(hungry(false), |(_, one)| size(one))?;
        Some(FeedingChoice::Vegetarian { species })
    };
    let attack = || {
        let hunters = hungry(true).filter(|(_, one)| targets(one, others.clone()).next().is_some());
        let (species, attacker) = first_greatest(hunters, |(_, one)| size(one))?;
        let (owner, defender, _) = first_greatest(targets(attacker, others.clone()), |(_, _, prey)| size(prey))?;
        Some(FeedingChoice::Attack { species, owner, defender })
    };
    store().or_else(graze).or_else(attack).unwrap_or(FeedingChoice::Pass)
}

fn size(species: &Species) -> (u8, u8, u8) {
    (species.population, species.food, species.body)
}

/// `max_by_key` would give the last of equals.
fn first_greatest<T, K: Ord>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Option<T> {
    items.min_by_key(|item| Reverse(key(item)))
}
