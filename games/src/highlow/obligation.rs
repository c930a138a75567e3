//! The standards of play: never throw away a certain win, and never stay in for a certain loss.

use super::{Action, Bid, Situation};
use player_abi::Standard;

/// One row of the five obligations. The second obligation has four.
///
/// A move that breaches one is legal and stands; the referee counts it and reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Obligation {
    /// Do not quit with at most one rival left.
    O1,
    /// With every hand open, swap a losing card for a winning one.
    O2a,
    /// With every hand open, do not swap a winning card for a losing one.
    O2b,
    /// With every hand open, bid 10 on a winning card.
    O2c,
    /// With every hand open, quit with a losing card.
    O2d,
    /// Keep a card that is sure to win.
    O3,
    /// Swap for a card that is sure to win, unless yours is too.
    O4,
    /// Bid 10 on a card that is sure to win.
    O5,
}

pub(super) const STANDARDS: &[Standard; 8] = &[
    Standard { id: "O1", rule: "do not quit with at most one rival left" },
    Standard { id: "O2a", rule: "with every hand open, swap a losing card for a winning one" },
    Standard { id: "O2b", rule: "with every hand open, do not swap a winning card for a losing one" },
    Standard { id: "O2c", rule: "with every hand open, bid 10 on a winning card" },
    Standard { id: "O2d", rule: "with every hand open, quit with a losing card" },
    Standard { id: "O3", rule: "keep a card that is sure to win" },
    Standard { id: "O4", rule: "swap for a card that is sure to win, unless yours is too" },
    Standard { id: "O5", rule: "bid 10 on a card that is sure to win" },
];

impl Obligation {
    /// Its label and its rule, as reports show them.
    #[inline]
    pub fn standard(self) -> &'static Standard {
        &STANDARDS[self as usize]
    }

    #[inline]
    pub(super) fn breached(situation: &Situation<'_>, action: Action) -> impl Iterator<Item = Obligation> + use<> {
        let (open, mine) = (situation.is_open(), situation.mine_is_sure());
        let (swapped, quit, stayed) =
            (action == Action::Swap, action == Action::Quit, matches!(action, Action::Bid(_)));
        let passed_up_a_win = action == Action::Keep && !mine && situation.dealers_is_sure();
        let bid_too_little = mine && (quit || stayed) && action != Bid::MAX.into();
        let rows = [
            (Obligation::O1, quit && situation.rivals().len() <= 1),
            (Obligation::O2a, open && passed_up_a_win),
            (Obligation::O2b, open && swapped && mine && !situation.dealers_is_sure()),
            (Obligation::O2c, open && bid_too_little),
            (Obligation::O2d, open && stayed && !mine),
            (Obligation::O3, swapped && mine),
            (Obligation::O4, passed_up_a_win),
            (Obligation::O5, bid_too_little),
        ];
        rows.into_iter().filter_map(|(obligation, breached)| breached.then_some(obligation))
    }
}
