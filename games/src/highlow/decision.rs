//! The two decisions of a round.

use player_abi::Message;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Which decision a seat is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Prompt {
    /// Keep its card, or swap it.
    Swap,
    /// Quit, or bid.
    Bid,
}

/// The first decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Swap {
    /// Keep your card, which stays hidden.
    Keep,
    /// Take the dealer-card, and leave yours face up in its place.
    Swap,
}

impl Swap {
    /// Both answers. Either is always legal.
    pub const ALL: [Swap; 2] = [Swap::Keep, Swap::Swap];
}

/// The second decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Bid {
    /// Leave the round, for [`Bid::QUIT_COST`].
    Quit,
    /// Stay for the showdown: 2, 4, 6, 8 or 10, and no less than any earlier bid of the round.
    #[serde(rename = "bid")]
    Stay(u8),
}

impl Bid {
    /// What a quitter pays, if anyone stays.
    pub const QUIT_COST: u8 = 2;
    /// The highest bid.
    pub const MAX: Bid = Bid::Stay(10);
    /// Every answer that can be legal: quitting, and then the amounts from the lowest.
    pub const ALL: [Bid; 6] = [Bid::Quit, Bid::Stay(2), Bid::Stay(4), Bid::Stay(6), Bid::Stay(8), Bid::MAX];

    /// The amount; none for a quit.
    #[inline]
    pub const fn amount(self) -> Option<u8> {
        match self {
            Bid::Quit => None,
            Bid::Stay(amount) => Some(amount),
        }
    }
}

/// An answer to either [`Prompt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Keeps the card.
    Keep,
    /// Takes the dealer-card.
    Swap,
    /// Leaves the round.
    Quit,
    /// Stays in for this amount.
    Bid(u8),
}

impl From<Swap> for Action {
    #[inline]
    fn from(swap: Swap) -> Action {
        match swap {
            Swap::Keep => Action::Keep,
            Swap::Swap => Action::Swap,
        }
    }
}

impl From<Bid> for Action {
    #[inline]
    fn from(bid: Bid) -> Action {
        bid.amount().map_or(Action::Quit, Action::Bid)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Keep => f.write_str("keep"),
            Action::Swap => f.write_str("swap"),
            Action::Quit => f.write_str("quit"),
            Action::Bid(amount) => write!(f, "bid {amount}"),
        }
    }
}

impl Message for Prompt {}
impl Message for Action {}
