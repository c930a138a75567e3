//! The player that counts cards.

use games::Seat;
use games::highlow::{Bid, Card, Cards, Player, Round, Situation, Swap};

/// Takes whichever card is likelier to win, if every rival stays with an unseen card drawn at random.
/// It bids 10 when it expects to gain, the least that it may when that loses less than quitting, and
/// otherwise quits.
#[derive(Default)]
pub struct Counter;

impl Player for Counter {
    fn name(&self) -> &str {
        "counter"
    }

    fn swap(&mut self, situation: &Situation<'_>) -> Swap {
        let chance = |card| win_chance(card, situation.seat, situation.round, situation.unseen());
        let better = chance(situation.round.dealer_card()) > chance(situation.card);
        allowed(if better { Swap::Swap } else { Swap::Keep }, &situation.allowed_swaps())
    }

    fn bid(&mut self, situation: &Situation<'_>) -> Bid {
        let chance = win_chance(situation.card, situation.seat, situation.round, situation.unseen());
        // The rivals but one lose the stake, and the two winners share that.
        let losers = situation.rivals().len().saturating_sub(1) as f32;
        let gain_per_point = chance * losers / 2.0 - (1.0 - chance);
        let least = situation.round.stake().max(2);
        let bid = if gain_per_point > 0.0 {
            Bid::MAX
        } else if gain_per_point * f32::from(least) > -f32::from(Bid::QUIT_COST) {
            Bid::Stay(least)
        } else {
            Bid::Quit
        };
        allowed(bid, &situation.allowed_bids())
    }
}

/// The `wanted` answer if the obligations allow it, and otherwise the boldest that they do.
fn allowed<A: Copy + PartialEq>(wanted: A, allowed: &[A]) -> A {
    if allowed.contains(&wanted) { wanted } else { allowed[allowed.len() - 1] }
}

/// The chance that `card` wins for `seat`, if its rivals stay and each hidden card is any of `unseen`.
pub(super) fn win_chance(card: Card, seat: Seat, round: &Round, unseen: Cards) -> f32 {
    let (below, above) = (unseen.below(card).len() as f32, unseen.above(card).len() as f32);
    let (mut highest, mut lowest) = (1.0, 1.0);
    for rival in round.rivals(seat).iter() {
        let lower = round.taken(rival).map_or(below / (below + above), |taken| f32::from(taken < card));
        highest *= lower;
        lowest *= 1.0 - lower;
    }
    f32::min(highest + lowest, 1.0)
}
