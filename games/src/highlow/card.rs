//! The 52 cards, and sets of them.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::fmt;

const RANKS: &str = "23456789TJQKA";
const SUITS: &str = "CDHS";

/// A playing card. Cards compare by rank and then by suit, from `2C`, `2D`, `2H`, `2S`, `3C` up to `AS`.
///
/// It displays and parses as those two characters, which are its JSON too.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(with = "String", extend("pattern" = "^[2-9TJQKA][CDHS]$")))]
pub struct Card(u8);

impl Card {
    /// The number of cards in the deck.
    pub const COUNT: usize = 52;

    /// The card with `index` cards below it, if there is one.
    #[inline]
    pub fn from_index(index: usize) -> Option<Card> {
        (index < Card::COUNT).then_some(Card(index as u8))
    }

    /// How many cards are below it: 0 for `2C`, and 51 for `AS`.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn sorted_deck() -> [Card; Card::COUNT] {
        std::array::from_fn(|index| Card(index as u8))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rank, suit) = (self.index() / SUITS.len(), self.index() % SUITS.len());
        write!(f, "{}{}", &RANKS[rank..=rank], &SUITS[suit..=suit])
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The error for text that names no card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NotACard;

impl fmt::Display for NotACard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a card is a rank from {RANKS} and a suit from {SUITS}, such as TH")
    }
}

impl std::error::Error for NotACard {}

impl std::str::FromStr for Card {
    type Err = NotACard;

    fn from_str(text: &str) -> Result<Card, NotACard> {
        let &[rank, suit] = text.as_bytes() else { return Err(NotACard) };
        let (rank, suit) = RANKS.find(char::from(rank)).zip(SUITS.find(char::from(suit))).ok_or(NotACard)?;
        Ok(Card((rank * SUITS.len() + suit) as u8))
    }
}

impl Serialize for Card {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() { serializer.collect_str(self) } else { serializer.serialize_u8(self.0) }
    }
}

impl<'de> Deserialize<'de> for Card {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Card, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
        } else {
            Card::from_index(u8::deserialize(deserializer)?.into()).ok_or_else(|| D::Error::custom(NotACard))
        }
    }
}

/// A set of cards. It iterates from the lowest.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cards(u64);

impl Cards {
    /// No card.
    pub const NONE: Cards = Cards(0);
    /// The whole deck.
    pub const ALL: Cards = Cards((1 << Card::COUNT) - 1);

    /// These cards and one more.
    #[inline]
    #[must_use]
    pub const fn with(self, card: Card) -> Cards {
        Cards(self.0 | 1 << card.0)
    }

    /// These cards and the `others`.
    #[inline]
    #[must_use]
    pub const fn union(self, others: Cards) -> Cards {
        Cards(self.0 | others.0)
    }

    /// These cards but the `others`.
    #[inline]
    #[must_use]
    pub const fn except(self, others: Cards) -> Cards {
        Cards(self.0 & !others.0)
    }

    /// Those of these that are lower than `card`.
    #[inline]
    #[must_use]
    pub const fn below(self, card: Card) -> Cards {
        Cards(self.0 & ((1 << card.0) - 1))
    }

    /// Those of these that are higher than `card`.
    #[inline]
    #[must_use]
    pub const fn above(self, card: Card) -> Cards {
        Cards(self.0 & !((2 << card.0) - 1))
    }

    /// Whether `card` is one of these.
    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 == 1
    }

    /// How many there are.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each of them, from the lowest.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Card> + Clone {
        std::iter::from_fn(move || {
            let card = Card::from_index(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(card)
        })
    }
}

impl FromIterator<Card> for Cards {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Cards {
        cards.into_iter().fold(Cards::NONE, Cards::with)
    }
}

impl fmt::Debug for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
