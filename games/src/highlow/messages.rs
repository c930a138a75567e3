//! What the seats are told.

use super::{Bid, BySeat, Card, Order, Swap};
use player_abi::{Message, Seat, Standing};
use serde::{Deserialize, Serialize};

/// Something that every remaining seat learns, unless it says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// The match begins.
    Start {
        /// How many shuffles it lasts.
        shuffles: u16,
    },
    /// The shuffle with this number, from 1, begins. All 52 cards are in the deck again.
    Shuffle(u16),
    /// A round is dealt.
    Deal {
        /// The seats dealt in, in turn order.
        order: Order,
        /// The card that is face up.
        dealer_card: Card,
    },
    /// To one seat: the card that it was dealt.
    Card {
        /// That seat.
        seat: Seat,
        /// Its card.
        card: Card,
    },
    /// A seat kept or swapped.
    Swap {
        /// Who decided.
        seat: Seat,
        /// The decision.
        swap: Swap,
        /// The card that is face up after it.
        dealer_card: Card,
    },
    /// A seat quit or bid.
    Bid {
        /// Who decided.
        seat: Seat,
        /// The decision.
        bid: Bid,
    },
    /// The round is settled.
    Showdown(Showdown),
    /// The match is over. The standings are in seat order.
    End(BySeat<Standing>),
}

/// The end of a round. Each list is in seat order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Showdown {
    /// The card of each seat that stayed.
    pub cards: BySeat<Option<Card>>,
    /// What each seat gained or paid.
    pub payoffs: BySeat<i32>,
    /// Each seat's score after this round.
    pub scores: BySeat<i32>,
    /// Whether each seat was ejected since the showdown before.
    pub ejected: BySeat<bool>,
}

impl Message for Event {}

pub(super) fn narrate(event: &Event, names: &[String]) -> Option<String> {
    let name = |seat: &Seat| &names[seat.index()];
    Some(match event {
        Event::Start { .. } => return None,
        Event::Shuffle(number) => format!("Shuffle {number} begins."),
        Event::Deal { order, dealer_card } => {
            format!("A new round: {} goes first, and the dealer-card is {dealer_card}.", name(order.first()?))
        }
        Event::Card { seat, card } => format!("{} is dealt {card}.", name(seat)),
        Event::Swap { seat, swap: Swap::Keep, .. } => format!("{} keeps.", name(seat)),
        Event::Swap { seat, dealer_card, .. } => format!("{} swaps, and leaves {dealer_card} face up.", name(seat)),
        Event::Bid { seat, bid: Bid::Quit } => format!("{} quits.", name(seat)),
        Event::Bid { seat, bid: Bid::Stay(amount) } => format!("{} bids {amount}.", name(seat)),
        Event::Showdown(showdown) => {
            let results = names.iter().enumerate().map(|(seat, name)| {
                let card = showdown.cards[seat].map(|card| format!(" {card}")).unwrap_or_default();
                let ejected = if showdown.ejected[seat] { ", ejected" } else { "" };
                format!("{name}{card} {:+} (now {}{ejected})", showdown.payoffs[seat], showdown.scores[seat])
            });
            format!("Showdown: {}.", results.collect::<Vec<_>>().join(", "))
        }
        Event::End(_) => "The match ends.".to_owned(),
    })
}
