//! What a player does with its cards in a turn.

use super::{Card, Row, Species, Trait, Traits};
use player_abi::Illegal;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A turn's card actions. They take effect in the order of these fields, each list from its start.
///
/// A card is an index into the hand, which does not shift meanwhile, and can be used only once.
/// A species is an index into the row with the new species added at its right end.
///
/// In JSON: `[food, populations, bodies, new_species, replacements]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "Parts", into = "Parts")]
pub struct Action4 {
    /// The card whose food value goes to the watering hole.
    pub food: usize,
    /// The species to add.
    pub new_species: Vec<NewSpecies>,
    /// The traits to exchange.
    pub replacements: Vec<Replacement>,
    /// Each adds 1 to a population.
    pub populations: Vec<Growth>,
    /// Each adds 1 to a body.
    pub bodies: Vec<Growth>,
}

type Parts = (usize, Vec<Growth>, Vec<Growth>, Vec<NewSpecies>, Vec<Replacement>);

/// A card spent on a species' population or body. In JSON: `[species, card]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "[usize; 2]", into = "[usize; 2]")]
pub struct Growth {
    /// The species that grows.
    pub species: usize,
    /// The card that pays for it.
    pub card: usize,
}

/// A species to add at the right end of the row. In JSON: `[card, traits...]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "Vec<usize>", into = "Vec<usize>")]
pub struct NewSpecies {
    /// The card that pays for it.
    pub card: usize,
    /// Up to three cards with different traits. A species never gets more slots than it starts with.
    pub traits: Vec<usize>,
}

/// One trait exchanged for another. In JSON: `[species, slot, card]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "[usize; 3]", into = "[usize; 3]")]
pub struct Replacement {
    /// The species that changes.
    pub species: usize,
    /// Which of its traits goes, from 0.
    pub slot: usize,
    /// The card with the new trait.
    pub card: usize,
}

/// What an [`Action4`] leaves.
pub(super) struct Played {
    pub food: Card,
    pub species: Row,
    pub hand: Vec<Card>,
}

impl Action4 {
    /// Plays a food card and nothing else.
    pub const fn new(food: usize) -> Action4 {
        Action4 { food, new_species: Vec::new(), replacements: Vec::new(), populations: Vec::new(), bodies: Vec::new() }
    }

    /// Whether a player with these species and this hand may do this, and if not, why.
    pub fn check(&self, species: &[Species], hand: &[Card]) -> Result<(), Illegal> {
        self.play(species, hand).map(drop)
    }

    pub(super) fn play(&self, species: &[Species], hand: &[Card]) -> Result<Played, Illegal> {
        let mut hand = Unspent(hand.iter().copied().map(Some).collect());
        let food = hand.spend(self.food)?;
        let mut row = Row::with_capacity(species.len() + self.new_species.len());
        row.extend_from_slice(species);
        for new in &self.new_species {
            row.push(new.pay(&mut hand)?);
        }
        for &Replacement { species, slot, card } in &self.replacements {
            replace(own(&mut row, species)?, species, slot, hand.spend(card)?.kind())?;
        }
        for &Growth { species, card } in &self.populations {
            hand.spend(card)?;
            grow(&mut own(&mut row, species)?.population, "population", species)?;
        }
        for &Growth { species, card } in &self.bodies {
            hand.spend(card)?;
            grow(&mut own(&mut row, species)?.body, "body", species)?;
        }
        Ok(Played { food, species: row, hand: hand.0.into_iter().flatten().collect() })
    }
}

/// A hand with gaps where cards have been spent, so that indexes keep their meaning.
struct Unspent(Vec<Option<Card>>);

impl Unspent {
    fn spend(&mut self, index: usize) -> Result<Card, Illegal> {
        let held = self.0.len();
        let missing = || Illegal::new(format!("there is no card {index}: it holds {held}, counted from 0"));
        let card = self.0.get_mut(index).ok_or_else(missing)?;
        card.take().ok_or_else(|| Illegal::new(format!("card {index} is used twice")))
    }
}

impl NewSpecies {
    fn pay(&self, hand: &mut Unspent) -> Result<Species, Illegal> {
        if self.traits.len() > Traits::MAX {
            return Err(Illegal::new(format!("a species can have at most 3 traits, not {}", self.traits.len())));
        }
        hand.spend(self.card)?;
        let mut traits = Traits::NONE;
        for &card in &self.traits {
            let kind = hand.spend(card)?.kind();
            traits = traits.with(kind).ok_or_else(|| Illegal::new(format!("a new species would have {kind} twice")))?;
        }
        Ok(Species { traits, ..Species::NEW })
    }
}

fn own(row: &mut [Species], index: usize) -> Result<&mut Species, Illegal> {
    let count = row.len();
    let missing = || format!("there is no species {index}: with the new ones it has {count}, counted from 0");
    row.get_mut(index).ok_or_else(|| Illegal::new(missing()))
}

fn replace(species: &mut Species, index: usize, slot: usize, kind: Trait) -> Result<(), Illegal> {
    let traits = species.traits;
    let old = traits.get(slot).ok_or_else(|| {
        Illegal::new(format!("species {index} has no trait {slot} to replace: it has {}, counted from 0", traits.len()))
    })?;
    species.traits =
        traits.replaced(slot, kind).ok_or_else(|| Illegal::new(format!("species {index} would have {kind} twice")))?;
    if old == Trait::FatTissue {
        species.fat = 0;
    }
    Ok(())
}

fn grow(size: &mut u8, what: &str, index: usize) -> Result<(), Illegal> {
    if *size >= Species::MAX {
        return Err(Illegal::new(format!("the {what} of species {index} would be above {}", Species::MAX)));
    }
    *size += 1;
    Ok(())
}

impl fmt::Display for Action4 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "card {} as food", self.food)?;
        for NewSpecies { card, traits } in &self.new_species {
            write!(f, ", card {card} for a new species")?;
            if !traits.is_empty() {
                write!(f, " with the traits of cards {traits:?}")?;
            }
        }
        for Replacement { species, slot, card } in &self.replacements {
            write!(f, ", card {card} as trait {slot} of species {species}")?;
        }
        for (what, growths) in [("population", &self.populations), ("body", &self.bodies)] {
            for Growth { species, card } in growths {
                write!(f, ", card {card} for the {what} of species {species}")?;
            }
        }
        Ok(())
    }
}

impl From<Parts> for Action4 {
    fn from((food, populations, bodies, new_species, replacements): Parts) -> Action4 {
        Action4 { food, new_species, replacements, populations, bodies }
    }
}

impl From<Action4> for Parts {
    fn from(action: Action4) -> Parts {
        (action.food, action.populations, action.bodies, action.new_species, action.replacements)
    }
}

impl From<[usize; 2]> for Growth {
    fn from([species, card]: [usize; 2]) -> Growth {
        Growth { species, card }
    }
}

impl From<Growth> for [usize; 2] {
    fn from(growth: Growth) -> Self {
        [growth.species, growth.card]
    }
}

impl TryFrom<Vec<usize>> for NewSpecies {
    type Error = &'static str;

    fn try_from(mut cards: Vec<usize>) -> Result<NewSpecies, Self::Error> {
        if cards.is_empty() {
            return Err("a new species needs a card that pays for it");
        }
        Ok(NewSpecies { card: cards.remove(0), traits: cards })
    }
}

impl From<NewSpecies> for Vec<usize> {
    fn from(NewSpecies { card, mut traits }: NewSpecies) -> Self {
        traits.insert(0, card);
        traits
    }
}

impl From<[usize; 3]> for Replacement {
    fn from([species, slot, card]: [usize; 3]) -> Replacement {
        Replacement { species, slot, card }
    }
}

impl From<Replacement> for [usize; 3] {
    fn from(replacement: Replacement) -> Self {
        [replacement.species, replacement.slot, replacement.card]
    }
}
