//! What a player may do when it is its turn to feed.

use super::{Species, Trait};
use player_abi::Illegal;
use std::fmt;

/// One step of the feeding. `species` is an index into the player's own row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FeedingChoice {
    /// Feed no more in this turn. In JSON: `false`.
    Pass,
    /// A hungry species that is no carnivore eats. In JSON: `species`.
    Vegetarian {
        /// The eater.
        species: usize,
    },
    /// A species with fat tissue stores food. In JSON: `[species, tokens]`.
    Fat {
        /// The one that stores.
        species: usize,
        /// From 1 to [`Species::fat_room`]. It gets fewer if the watering hole runs dry.
        tokens: usize,
    },
    /// A hungry carnivore attacks. In JSON: `[species, owner, defender]`.
    Attack {
        /// The attacker.
        species: usize,
        /// An index into the other players, where 0 is the next in turn order.
        owner: usize,
        /// An index into that player's row.
        defender: usize,
    },
}

impl FeedingChoice {
    /// The ways to feed the `own` row: vegetarians, then fat (filled up), then attacks on `others`.
    pub(super) fn options<'a>(
        own: &'a [Species],
        others: impl Iterator<Item = &'a [Species]> + Clone,
    ) -> impl Iterator<Item = FeedingChoice> {
        let hungry = move |carnivore: bool| {
            own.iter().enumerate().filter(move |(_, one)| one.is_hungry() && one.has(Trait::Carnivore) == carnivore)
        };
        let vegetarians = hungry(false).map(|(species, _)| FeedingChoice::Vegetarian { species });
        let fat = own.iter().enumerate().filter(|(_, one)| one.fat_room() > 0);
        let fat = fat.map(|(species, one)| FeedingChoice::Fat { species, tokens: one.fat_room().into() });
        let attacks = hungry(true).flat_map(move |(species, attacker)| {
            targets(attacker, others.clone()).map(move |(owner, defender, _)| FeedingChoice::Attack {
                species,
                owner,
                defender,
            })
        });
        vegetarians.chain(fat).chain(attacks)
    }

    pub(super) fn check<'a>(
        self,
        own: &[Species],
        mut others: impl ExactSizeIterator<Item = &'a [Species]>,
    ) -> Result<(), Illegal> {
        let refuse = |reason: String| Err(Illegal::new(reason));
        let (Self::Vegetarian { species } | Self::Fat { species, .. } | Self::Attack { species, .. }) = self else {
            return Ok(());
        };
        let Some(eater) = own.get(species) else {
            return refuse(format!("there is no species {species}: it has {}, counted from 0", own.len()));
        };
        let (room, rivals) = (eater.fat_room(), others.len());
        match self {
            Self::Fat { .. } if !eater.has(Trait::FatTissue) => refuse(format!("species {species} has no fat-tissue")),
            Self::Fat { tokens: 0, .. } => refuse("at least 1 token must be stored".into()),
            Self::Fat { tokens, .. } if tokens > room.into() => {
                refuse(format!("species {species} has room for only {room}"))
            }
            Self::Vegetarian { .. } | Self::Attack { .. } if !eater.is_hungry() => {
                refuse(format!("species {species} is not hungry"))
            }
            Self::Vegetarian { .. } if eater.has(Trait::Carnivore) => {
                refuse(format!("species {species} is a carnivore, which has to attack"))
            }
            Self::Attack { .. } if !eater.has(Trait::Carnivore) => refuse(format!("species {species} is no carnivore")),
            Self::Attack { owner, defender, .. } => match others.nth(owner) {
                None => refuse(format!("there is no opponent {owner}: it has {rivals}, counted from 0")),
                Some(row) if defender >= row.len() => {
                    refuse(format!("opponent {owner} has no species {defender}: it has {}, counted from 0", row.len()))
                }
                Some(row) => match eater.stopped_by(row, defender) {
                    Some(protection) => refuse(format!("that species is protected by {protection}")),
                    None => Ok(()),
                },
            },
            _ => Ok(()),
        }
    }
}

/// Each species that `attacker` can attack, after its owner's index and its own.
pub(super) fn targets<'a>(
    attacker: &Species,
    others: impl Iterator<Item = &'a [Species]>,
) -> impl Iterator<Item = (usize, usize, &'a Species)> {
    others.enumerate().flat_map(move |(owner, row)| {
        let open = (0..row.len()).filter(move |&defender| attacker.can_attack(row, defender));
        open.map(move |defender| (owner, defender, &row[defender]))
    })
}

impl fmt::Display for FeedingChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pass => write!(f, "a pass"),
            Self::Vegetarian { species } => write!(f, "a feeding of species {species}"),
            Self::Fat { species, tokens } => write!(f, "{tokens} fat for species {species}"),
            Self::Attack { species, owner, defender } => {
                write!(f, "an attack by species {species} on species {defender} of opponent {owner}")
            }
        }
    }
}
