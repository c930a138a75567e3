//! Card actions in a form that is easy to vary: one use for each card.

use games::Rng;
use games::evolution::{Action4, Growth, NewSpecies, Replacement, Traits};

/// The most species that a plan adds.
const MAX_NEW: usize = 3;

/// What a card is spent on. Species are numbered as if all [`MAX_NEW`] were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Use {
    Keep,
    Food,
    Found { species: usize },
    Trait { species: usize },
    Replace { species: usize, slot: usize },
    Population { species: usize },
    Body { species: usize },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Plan {
    /// By card. Exactly one is `Food`.
    uses: Vec<Use>,
    /// The species that the player has already.
    old: usize,
}

impl Plan {
    /// The plan of a legal `action`, for a player with so many `old` species and `cards`.
    pub fn new(action: &Action4, old: usize, cards: usize) -> Plan {
        let mut uses = vec![Use::Keep; cards];
        uses[action.food] = Use::Food;
        for (species, new) in (old..).zip(&action.new_species) {
            uses[new.card] = Use::Found { species };
            new.traits.iter().for_each(|&card| uses[card] = Use::Trait { species });
        }
        for &Replacement { species, slot, card } in &action.replacements {
            uses[card] = Use::Replace { species, slot };
        }
        action.populations.iter().for_each(|&Growth { species, card }| uses[card] = Use::Population { species });
        action.bodies.iter().for_each(|&Growth { species, card }| uses[card] = Use::Body { species });
        Plan { uses, old }
    }

    /// A plan much like this one. It may be illegal.
    pub fn vary(&self, rng: &mut Rng) -> Plan {
        let mut plan = self.clone();
        let (card, species) = (rng.below(plan.uses.len()), rng.below(plan.old + MAX_NEW));
        match rng.below(12) {
            0..3 => plan.uses.swap(card, rng.below(self.uses.len())),
            3 => plan.set(card, Use::Keep),
            4 => plan.set(card, Use::Trait { species }),
            5 | 6 => plan.set(card, Use::Population { species }),
            7 => plan.set(card, Use::Body { species }),
            8 => plan.set(card, Use::Replace { species, slot: rng.below(Traits::MAX) }),
            // A species is worth little until it has traits, so they come in the same step.
            _ => {
                let species = plan.old + rng.below(MAX_NEW);
                if !plan.uses.contains(&Use::Found { species }) {
                    plan.set(card, Use::Found { species });
                }
                for _ in 0..rng.below(Traits::MAX + 1) {
                    plan.set(rng.below(self.uses.len()), Use::Trait { species });
                }
            }
        }
        plan
    }

    fn set(&mut self, card: usize, purpose: Use) {
        if self.uses[card] != Use::Food {
            self.uses[card] = purpose;
        }
    }

    /// The card actions. A card meant for a species that is not founded stays in the hand.
    pub fn action(&self) -> Action4 {
        let cards = |purpose: Use| (0..self.uses.len()).filter(move |&card| self.uses[card] == purpose);
        let mut action = Action4::new(cards(Use::Food).next().unwrap_or(0));
        for planned in 0..self.old + MAX_NEW {
            let species = planned.min(self.old + action.new_species.len());
            if planned >= self.old {
                let Some(card) = cards(Use::Found { species: planned }).next() else { continue };
                action.new_species.push(NewSpecies { card, traits: cards(Use::Trait { species: planned }).collect() });
            }
            for (card, &purpose) in self.uses.iter().enumerate() {
                match purpose {
                    Use::Replace { species: of, slot } if of == planned => {
                        action.replacements.push(Replacement { species, slot, card });
                    }
                    Use::Population { species: of } if of == planned => {
                        action.populations.push(Growth { species, card })
                    }
                    Use::Body { species: of } if of == planned => action.bodies.push(Growth { species, card }),
                    _ => {}
                }
            }
        }
        action
    }
}
