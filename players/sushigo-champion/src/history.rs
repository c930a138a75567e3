//! A round in hindsight: from the hands as they are now, every earlier hand can be worked out.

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

    /// Shows `visit` each choice of this round, from the last. `now` has whole hands, known or guessed.
    pub fn review(&self, now: &Round, mut visit: impl FnMut(&Scene<'_>, Seat, Play)) {
        let mut hands: BySeat<Cards> = std::array::from_fn(|seat| now.hand(Seat::new(seat)));
        for Turn { before, picks, choosers } in self.turns.iter().rev() {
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
                let scene = Scene::with_hands(before, hands);
                for (seat, play) in choosers.iter().filter_map(|seat| Some((seat, picks[seat.index()]?))) {
                    visit(&scene, seat, play);
                }
            }
        }
    }
}
