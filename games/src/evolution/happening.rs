//! The entries of a game's log.

use super::Card;
use player_abi::{Seat, Viewer};
use serde::{Deserialize, Serialize};

/// Something that happened at the table.
///
/// `seat` is the player concerned, and `species` an index into its row as it was at that moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Happening {
    /// A `turn`, counted from 1, began. The deal left so many cards in the `deck`.
    Dealt { turn: usize, deck: usize },
    /// This was the player's food card. The others do not see it.
    FoodCard { seat: Seat, card: Card },
    /// All cards have been played, and left so many tokens in the watering `hole`.
    FeedingBegan { hole: usize },
    /// A fertile species gained 1 population.
    Bred { seat: Seat, species: usize },
    /// A species turned fat into food.
    UsedFat { seat: Seat, species: usize, tokens: u8 },
    /// A species ate from the watering hole.
    Ate { seat: Seat, species: usize, tokens: u8 },
    /// A species took fat from the watering hole.
    StoredFat { seat: Seat, species: usize, tokens: u8 },
    /// Species `defender` of the seat `target` lost 1 population. With `horns`, so did its attacker.
    Attacked { seat: Seat, species: usize, target: Seat, defender: usize, horns: bool },
    /// The player chose to feed no more in this turn.
    Passed { seat: Seat },
    /// A species `lost` the population that had not eaten.
    Starved { seat: Seat, species: usize, lost: u8 },
    /// A species died out, and its row closed up.
    Extinct { seat: Seat, species: usize },
    /// The turn's food went into the player's bag. The others do not see this.
    Bagged { seat: Seat, tokens: usize },
    /// The player was thrown out, with all that it had.
    Ejected { seat: Seat },
}

impl Happening {
    pub(super) fn is_seen_by(&self, viewer: Viewer) -> bool {
        match *self {
            Happening::FoodCard { seat, .. } | Happening::Bagged { seat, .. } => viewer.sees(seat),
            _ => true,
        }
    }

    pub(super) fn narrate(&self, names: &[String]) -> String {
        let name = |seat: Seat| names.get(seat.index()).map_or("?", String::as_str);
        let owned = |seat: Seat, species: usize| format!("{}'s species {species}", name(seat));
        match *self {
            Self::Dealt { turn, deck } => format!("Turn {turn} is dealt, which leaves {deck} in the deck."),
            Self::FoodCard { seat, card } => format!("{}'s food card is {card}.", name(seat)),
            Self::FeedingBegan { hole } => format!("The feeding begins, with {hole} in the watering hole."),
            Self::Bred { seat, species } => format!("{} is fertile, and grows by 1.", owned(seat, species)),
            Self::UsedFat { seat, species, tokens } => format!("{} eats {tokens} of its fat.", owned(seat, species)),
            Self::Ate { seat, species, tokens } => format!("{} eats {tokens}.", owned(seat, species)),
            Self::StoredFat { seat, species, tokens } => format!("{} stores {tokens} fat.", owned(seat, species)),
            Self::Attacked { seat, species, target, defender, horns } => {
                let cost = if horns { ", and loses 1 population to its horns" } else { "" };
                format!("{} attacks {}{cost}.", owned(seat, species), owned(target, defender))
            }
            Self::Passed { seat } => format!("{} feeds no more in this turn.", name(seat)),
            Self::Starved { seat, species, lost } => format!("{} loses {lost} to hunger.", owned(seat, species)),
            Self::Extinct { seat, species } => format!("{} dies out.", owned(seat, species)),
            Self::Bagged { seat, tokens } => format!("{} bags {tokens} food.", name(seat)),
            Self::Ejected { seat } => format!("{} is out of the game.", name(seat)),
        }
    }
}
