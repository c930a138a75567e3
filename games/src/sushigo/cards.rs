//! A hand or a table, packed into one machine word.

use super::Card;
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use std::fmt;

const CAPACITY: usize = 10;
const LOW_BITS: u64 = 0x1111_1111_1111_1111;

/// The two cards in each byte. Where a code is no card, any will do.
const PAIRS: [[Card; 2]; 256] = {
    let (mut pairs, mut byte) = ([[Card::Tempura; 2]; 256], 0);
    while byte < pairs.len() {
        pairs[byte] = [Card::ALL[(byte % 16 + 11) % 12], Card::ALL[(byte / 16 + 11) % 12]];
        byte += 1;
    }
    pairs
};

/// Up to ten cards in order: a hand, or the table in front of a player.
///
/// Each takes four bits, the first card lowest, so copying and searching cost a few instructions.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "ArrayVec<Card, CAPACITY>", into = "ArrayVec<Card, CAPACITY>")]
pub struct Cards(u64);

impl Cards {
    /// No cards.
    pub const EMPTY: Cards = Cards(0);
    /// The most that it holds.
    pub const CAPACITY: usize = CAPACITY;

    /// How many there are.
    #[inline]
    pub const fn len(self) -> usize {
        (67 - self.0.leading_zeros() as usize) / 4
    }

    /// Whether there are none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The card at `index`.
    #[inline]
    pub fn get(self, index: usize) -> Option<Card> {
        Card::from_code((self.0 >> (4 * index.min(15))) as u8 & 15)
    }

    /// The cards in order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Card> + Clone {
        std::iter::from_fn(move || {
            let card = self.get(0)?;
            self.0 >>= 4;
            Some(card)
        })
    }

    /// Whether there is a copy of `card`.
    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.matches(card) != 0
    }

    /// The copies of `card`.
    #[inline]
    pub const fn count(self, card: Card) -> usize {
        add_positions(self.matches(card))
    }

    /// These cards, with `card` added at the end. There must be room for it.
    #[inline]
    #[must_use]
    pub const fn with(self, card: Card) -> Cards {
        debug_assert!(self.len() < CAPACITY);
        Cards(self.0 | (card.code() as u64) << (4 * self.len()))
    }

    /// These cards without the first copy of `card`, if there is one.
    #[inline]
    #[must_use]
    pub const fn without(self, card: Card) -> Option<Cards> {
        let matches = self.matches(card);
        if matches == 0 {
            return None;
        }
        let before = (matches - 1) & !matches;
        Some(Cards(self.0 & before | self.0 >> 4 & !before))
    }

    /// The cards in a list that lends itself out as a slice.
    #[inline]
    pub fn to_list(self) -> ArrayVec<Card, CAPACITY> {
        // Filling all ten and cutting the rest off avoids a loop whose length the processor must guess.
        let pairs: [_; CAPACITY / 2] = std::array::from_fn(|index| PAIRS[usize::from(self.0.to_le_bytes()[index])]);
        let mut list = ArrayVec::from(std::array::from_fn(|index| pairs[index / 2][index % 2]));
        list.truncate(self.len());
        list
    }

    /// The lowest bit of each position that holds `card`.
    #[inline]
    pub(super) const fn matches(self, card: Card) -> u64 {
        !nonzero(self.0 ^ (card.code() as u64 * LOW_BITS)) & LOW_BITS
    }

    #[inline]
    pub(super) const fn to_bits(self) -> u64 {
        self.0
    }

    /// Refuses unknown codes, gaps, and more cards than fit.
    #[inline]
    pub(super) const fn from_bits(bits: u64) -> Option<Cards> {
        let filled = nonzero(bits);
        let above_twelve = bits >> 3 & bits >> 2 & (bits >> 1 | bits) & LOW_BITS;
        if above_twelve | (filled >> 4 & !filled) | bits >> (4 * CAPACITY) == 0 { Some(Cards(bits)) } else { None }
    }
}

/// The sum of the groups of four bits, which must be below 16.
#[inline]
pub(super) const fn add_positions(bits: u64) -> usize {
    // The product adds every group into the highest one.
    (bits.wrapping_mul(LOW_BITS) >> 60) as usize
}

/// The lowest bit of each group of four that is not zero.
#[inline]
const fn nonzero(bits: u64) -> u64 {
    let pairs = bits | bits >> 2;
    (pairs | pairs >> 1) & LOW_BITS
}

/// Panics if there are more than [`Cards::CAPACITY`].
impl FromIterator<Card> for Cards {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Cards {
        Cards(cards.into_iter().enumerate().fold(0, |bits, (index, card)| {
            assert!(index < CAPACITY, "a hand or table holds at most {CAPACITY} cards");
            bits | u64::from(card.code()) << (4 * index)
        }))
    }
}

impl From<ArrayVec<Card, CAPACITY>> for Cards {
    fn from(list: ArrayVec<Card, CAPACITY>) -> Cards {
        list.into_iter().collect()
    }
}

impl From<Cards> for ArrayVec<Card, CAPACITY> {
    fn from(cards: Cards) -> Self {
        cards.to_list()
    }
}

impl fmt::Debug for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl fmt::Display for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}]", self.iter().map(|card| card.to_string()).collect::<Vec<_>>().join(", "))
    }
}
