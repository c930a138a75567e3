//! A round in hindsight: once every card has been played, every hand can be worked out.

use crate::scene::Scene;
use games::sushigo::scoring::BySeat;
use games::sushigo::{Card, Cards, Play, Round, TurnResult, passes_to};
use games::{Seat, Seats};

/// The turns of this round so far.
#[derive(Default)]
pub struct History {
    turns: Vec<Turn>,
}

struct Turn {
    before: Round,
    picks: BySeat<Option<Play>>,
    /// The seats that chose their pick. An ejected seat only discards.
    choosers: Seats,
}

impl History {
    pub fn record(&mut self, before: Round, results: &[TurnResult<'_>]) {
        let picks = std::array::from_fn(|seat| match *results.get(seat)?.cards_played {
            [card] => Some(Play::One(card)),
            [first, second] => Some(Play::Two(first, second)),
            _ => None,
        });
        let choosers = results.iter().filter(|result| !result.ejected).map(|result| result.seat).collect();
        self.turns.push(Turn { before, picks, choosers });
    }

    /// Shows `visit` each choice of a finished round, from the last, and forgets the round.
    pub fn review(&mut self, mut visit: impl FnMut(&Scene<'_>, Seat, Play)) {
        let mut hands = BySeat::<Cards>::default();
        for Turn { before, picks, choosers } in self.turns.drain(..).rev() {
            let passed = hands;
            for seat in Seats::all(before.players()).iter() {
                let rest = passed[passes_to(seat, before.index(), before.players()).index()];
                hands[seat.index()] = match picks[seat.index()] {
                    Some(Play::One(card)) => rest.with(card),
                    Some(Play::Two(a, b)) => rest.without(Card::Chopsticks).unwrap_or(rest).with(a).with(b),
                    None => rest,
                };
            }
            if before.turns_left() > 1 {
                let scene = Scene::with_hands(&before, hands);
                for (seat, play) in choosers.iter().filter_map(|seat| Some((seat, picks[seat.index()]?))) {
                    visit(&scene, seat, play);
                }
            }
        }
    }
}
