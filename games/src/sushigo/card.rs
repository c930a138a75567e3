//! The twelve kinds of card.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A kind of card. Copies are interchangeable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Card {
    /// 5 points for each pair.
    Tempura,
    /// 10 points for each three.
    Sashimi,
    /// 1, 3, 6, 10 and 15 points for one to five.
    Dumpling,
    /// One maki roll.
    Maki1,
    /// Two maki rolls.
    Maki2,
    /// Three maki rolls.
    Maki3,
    /// A nigiri worth 1 point.
    Egg,
    /// A nigiri worth 2 points.
    Salmon,
    /// A nigiri worth 3 points.
    Squid,
    /// Kept until the end of the game: the most gain 6 points, and the fewest lose 6.
    Pudding,
    /// Triples the next nigiri.
    Wasabi,
    /// Lets its owner pick two cards in a later turn.
    Chopsticks,
}

impl Card {
    /// Every kind, in the order of [`Card::index`].
    pub const ALL: [Card; 12] = {
        use Card::*;
        [Tempura, Sashimi, Dumpling, Maki1, Maki2, Maki3, Egg, Salmon, Squid, Pudding, Wasabi, Chopsticks]
    };

    /// The whole deck, sorted.
    pub const DECK: [Card; 108] = {
        let mut deck = [Card::Tempura; 108];
        let (mut kind, mut filled) = (0, 0);
        while kind < Card::ALL.len() {
            let end = filled + Card::ALL[kind].copies();
            while filled < end {
                deck[filled] = Card::ALL[kind];
                filled += 1;
            }
            kind += 1;
        }
        deck
    };

    /// A number below 12, for tables with an entry for each kind.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// How many the deck holds.
    #[inline]
    pub const fn copies(self) -> usize {
        [14, 14, 14, 6, 12, 8, 5, 10, 5, 10, 6, 4][self.index()]
    }

    /// The maki rolls that it shows; 0 for other cards.
    #[inline]
    pub const fn rolls(self) -> u8 {
        [0, 0, 0, 1, 2, 3, 0, 0, 0, 0, 0, 0][self.index()]
    }

    /// A nigiri's points without wasabi; 0 for other cards.
    #[inline]
    pub const fn nigiri_points(self) -> u8 {
        [0, 0, 0, 0, 0, 0, 1, 2, 3, 0, 0, 0][self.index()]
    }

    /// Four bits that are never all zero, so that zero can mean "no card".
    #[inline]
    pub(super) const fn code(self) -> u8 {
        self as u8 + 1
    }

    #[inline]
    pub(super) fn from_code(code: u8) -> Option<Card> {
        Card::ALL.get(usize::from(code.wrapping_sub(1))).copied()
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
