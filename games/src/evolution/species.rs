//! A species, and what protects it from attack.

use super::Trait;
use serde::{Deserialize, Serialize};
use std::fmt;

/// One player's species, from left to right.
pub type Row = Vec<Species>;

/// Up to three different traits, in the order of their slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "TraitList", into = "TraitList")]
pub struct Traits([Option<Trait>; Traits::MAX]);

type TraitList = arrayvec::ArrayVec<Trait, { Traits::MAX }>;

impl Traits {
    /// The most that a species can have.
    pub const MAX: usize = 3;
    /// No traits.
    pub const NONE: Traits = Traits([None; Traits::MAX]);

    /// These traits, unless there are too many or one repeats.
    pub fn new(traits: impl IntoIterator<Item = Trait>) -> Option<Traits> {
        traits.into_iter().try_fold(Traits::NONE, Traits::with)
    }

    /// The traits, from slot 0.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Trait> + Clone {
        self.0.into_iter().flatten()
    }

    /// How many there are.
    #[inline]
    pub fn len(self) -> usize {
        self.iter().count()
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Traits::NONE
    }

    /// The trait in `slot`.
    #[inline]
    pub fn get(self, slot: usize) -> Option<Trait> {
        *self.0.get(slot)?
    }

    /// Whether `kind` is one of them.
    #[inline]
    pub fn contains(self, kind: Trait) -> bool {
        self.0.contains(&Some(kind))
    }

    /// These traits and one more, if it is new and there is room.
    pub fn with(mut self, kind: Trait) -> Option<Traits> {
        let (is_new, slot) = (!self.contains(kind), self.len());
        *self.0.get_mut(slot)? = Some(kind);
        is_new.then_some(self)
    }

    /// These traits with `kind` in `slot`, if that slot is filled and no other holds `kind`.
    pub fn replaced(mut self, slot: usize, kind: Trait) -> Option<Traits> {
        let allowed = self.get(slot)? == kind || !self.contains(kind);
        self.0[slot] = Some(kind);
        allowed.then_some(self)
    }
}

impl TryFrom<TraitList> for Traits {
    type Error = &'static str;

    fn try_from(list: TraitList) -> Result<Traits, Self::Error> {
        Traits::new(list).ok_or("a species cannot have a trait twice")
    }
}

impl From<Traits> for TraitList {
    fn from(traits: Traits) -> TraitList {
        traits.iter().collect()
    }
}

/// A species. In JSON: `[["food", 0], ["body", 2], ["population", 1], ["traits", ["fat-tissue"]]]`,
/// with `["fat-food", 2]` as a fifth pair when it has fat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Species {
    /// The tokens that it has eaten in this turn: at most its population.
    pub food: u8,
    /// From 0 to 7.
    pub body: u8,
    /// From 1 to 7.
    pub population: u8,
    /// Its traits.
    pub traits: Traits,
    /// The tokens in its fat tissue: at most its body.
    pub fat: u8,
}

/// How much larger than a hard shell's body its attacker must be.
const SHELL: u8 = 4;

impl Species {
    /// The greatest population, and the greatest body.
    pub const MAX: u8 = 7;
    /// A species as it comes into the game.
    pub const NEW: Species = Species { food: 0, body: 0, population: 1, traits: Traits::NONE, fat: 0 };

    /// Whether it has this trait.
    #[inline]
    pub fn has(&self, kind: Trait) -> bool {
        self.traits.contains(kind)
    }

    /// Whether it can eat more.
    #[inline]
    pub fn is_hungry(&self) -> bool {
        self.food < self.population
    }

    /// How many more tokens it can store as fat: 0 without fat tissue.
    #[inline]
    pub fn fat_room(&self) -> u8 {
        if self.has(Trait::FatTissue) { self.body.saturating_sub(self.fat) } else { 0 }
    }

    /// Whether it is a carnivore that can attack `row[defender]`, hungry or not.
    #[inline]
    pub fn can_attack(&self, row: &[Species], defender: usize) -> bool {
        self.has(Trait::Carnivore) && defender < row.len() && self.stopped_by(row, defender).is_none()
    }

    /// A trait that keeps `row[defender]` safe from this attacker, if there is one.
    ///
    /// # Panics
    /// If the row has no such species.
    #[inline]
    pub fn stopped_by(&self, row: &[Species], defender: usize) -> Option<Trait> {
        let prey = &row[defender];
        let (left, right) = (row[..defender].last(), row.get(defender + 1));
        if !self.has(Trait::Ambush) && left.into_iter().chain(right).any(|next| next.has(Trait::WarningCall)) {
            return Some(Trait::WarningCall);
        }
        prey.traits.iter().find(|kind| match kind {
            Trait::Burrowing => !prey.is_hungry(),
            Trait::Climbing => !self.has(Trait::Climbing),
            Trait::HardShell => self.attack_size() < prey.body + SHELL,
            Trait::Herding => self.population <= prey.population,
            Trait::Symbiosis => right.is_some_and(|right| right.body > prey.body),
            _ => false,
        })
    }

    fn attack_size(&self) -> u8 {
        self.body + if self.has(Trait::PackHunting) { self.population } else { 0 }
    }

    /// This species, if a game could have it.
    pub(super) fn checked(self) -> Result<Species, &'static str> {
        if !(1..=Species::MAX).contains(&self.population) {
            Err("a population is from 1 to 7")
        } else if self.body > Species::MAX {
            Err("a body is from 0 to 7")
        } else if self.food > self.population {
            Err("a species cannot have more food than population")
        } else if self.fat > 0 && !self.has(Trait::FatTissue) {
            Err("a species needs fat-tissue to have fat-food")
        } else if self.fat > self.body {
            Err("a species cannot have more fat-food than body")
        } else {
            Ok(self)
        }
    }
}

impl fmt::Display for Species {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "population {}", self.population)?;
        for (what, amount) in [("body", self.body), ("food", self.food), ("fat", self.fat)] {
            if amount > 0 {
                write!(f, ", {what} {amount}")?;
            }
        }
        self.traits.iter().try_for_each(|kind| write!(f, ", {kind}"))
    }
}
