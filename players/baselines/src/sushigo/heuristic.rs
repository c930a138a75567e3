//! The rung that counts cards.

use super::strategy::{Strategy, best};
use games::Rng;
use games::sushigo::scoring::{free_wasabi, table_points};
use games::sushigo::{Card, Cards, Play, Tracker};

/// Takes the card with the highest expected value, given the cards that are likely to come its way.
#[derive(Default)]
pub(super) struct Heuristic;

impl Strategy for Heuristic {
    const NAME: &str = "heuristic";

    fn pick(tracker: &Tracker, _: &mut Rng) -> Play {
        let (hand, table) = (tracker.hand(), tracker.known().table(tracker.seat()));
        let first = best(hand.iter(), |card| value(tracker, table, card));
        let rest = hand.without(first).unwrap_or_default();
        match table.without(Card::Chopsticks) {
            Some(table) if !rest.is_empty() => {
                let table = table.with(first);
                let second = best(rest.iter(), |card| value(tracker, table, card));
                let worth_it = value(tracker, table, second) > value(tracker, Cards::EMPTY, Card::Chopsticks) + 1.0;
                if worth_it { Play::Two(first, second) } else { Play::One(first) }
            }
            _ => Play::One(first),
        }
    }
}

/// The points that `card` should bring. For an unfinished set, that depends on the chance to finish it.
fn value(tracker: &Tracker, table: Cards, card: Card) -> f64 {
    let later_turns = tracker.known().turns_left() - 1;
    let chance = |card, copies| if copies > later_turns { 0.0 } else { at_least(copies, coming(tracker, card)) };
    let now = f64::from(table_points(table.with(card)) - table_points(table));
    match card {
        Card::Tempura | Card::Sashimi if now > 0.0 => now,
        Card::Tempura => 2.5 * chance(card, 1),
        Card::Sashimi if table.count(card) % 3 == 1 => 5.0 * chance(card, 1),
        Card::Sashimi => 4.5 * chance(card, 2),
        Card::Dumpling if table.count(card) < 4 => now + (chance(card, 1) + chance(card, 2)) / 2.0,
        Card::Dumpling | Card::Egg | Card::Salmon | Card::Squid => now,
        Card::Wasabi if free_wasabi(table) > 0 => 0.5,
        Card::Wasabi => (6.0 * chance(Card::Squid, 1)).max(4.0 * chance(Card::Salmon, 1)),
        Card::Maki1 | Card::Maki2 | Card::Maki3 => 0.6 * f64::from(card.rolls()),
        Card::Pudding => 2.0,
        Card::Chopsticks if table.contains(card) => 0.0,
        Card::Chopsticks => 0.3 * later_turns as f64,
    }
}

/// The copies of `card` to expect in the hands that will reach this seat, before anyone picks from them.
fn coming(tracker: &Tracker, card: Card) -> f64 {
    let (known, me) = (tracker.known(), tracker.seat());
    let mut seat = me;
    let arrivals = (1..known.turns_left()).take(known.players()).map(|_| {
        seat = known.receives_from(seat);
        (tracker.expected(seat, card) - f64::from(seat == me)).max(0.0)
    });
    arrivals.sum()
}

/// The chance of one or of two `copies`, or more, when their number is Poisson with this `mean`.
fn at_least(copies: usize, mean: f64) -> f64 {
    1.0 - (-mean).exp() * if copies == 1 { 1.0 } else { 1.0 + mean }
}
