//! What one player knows, and what follows from it for certain.

use super::{Action, Bid, BySeat, Card, Cards, Obligation, Round, Swap};
use arrayvec::ArrayVec;
use player_abi::{Seat, Seats};
use std::fmt;

/// All that a player knows at one moment. The referee judges the obligations from the same value.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Situation<'a> {
    /// Your seat.
    pub seat: Seat,
    /// The card that you hold.
    pub card: Card,
    /// The cards that in this shuffle you held, or were the dealer-card, or were shown at a showdown.
    pub seen: Cards,
    /// The turn order, the dealer-card, and everyone's decisions so far.
    pub round: &'a Round,
    /// Everyone's score before this round.
    pub scores: &'a BySeat<i32>,
}

impl Situation<'_> {
    /// The cards that you have not seen in this shuffle. A rival who has not swapped holds one of them.
    #[inline]
    pub fn unseen(&self) -> Cards {
        Cards::ALL.except(self.seen)
    }

    /// The other players in this round who have not quit.
    #[inline]
    pub fn rivals(&self) -> Seats {
        self.round.rivals(self.seat)
    }

    /// Whether every other player in this round has swapped, so that you know all their cards.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.round.order().iter().all(|&other| other == self.seat || self.round.taken(other).is_some())
    }

    /// Every card that a rival might end with, if you leave `face_up` as the dealer-card.
    #[inline]
    pub fn pool(&self, face_up: Card) -> Cards {
        self.rivals().iter().fold(Cards::NONE, |pool, rival| match self.round.taken(rival) {
            Some(card) => pool.with(card),
            None if self.round.swap(rival).is_some() => pool.union(self.unseen()),
            None => pool.union(self.unseen()).with(face_up),
        })
    }

    /// Whether your card is certain to be the highest or the lowest.
    #[inline]
    pub fn mine_is_sure(&self) -> bool {
        self.is_sure(self.card, self.round.dealer_card())
    }

    /// Whether the dealer-card would be certain to win, if you swapped for it now.
    #[inline]
    pub fn dealers_is_sure(&self) -> bool {
        self.is_sure(self.round.dealer_card(), self.card)
    }

    #[inline]
    fn is_sure(&self, held: Card, face_up: Card) -> bool {
        let pool = self.pool(face_up);
        pool.below(held).is_empty() || pool.above(held).is_empty()
    }

    /// The obligations that a [`Swap`] or a [`Bid`] would breach, if you made it now.
    #[inline]
    pub fn breaches<A: Into<Action>>(&self, answer: A) -> impl Iterator<Item = Obligation> + use<A> {
        Obligation::breached(self, answer.into())
    }

    /// The swap decisions that breach no obligation: at least one.
    #[inline]
    pub fn allowed_swaps(&self) -> ArrayVec<Swap, { Swap::ALL.len() }> {
        Swap::ALL.into_iter().filter(|&swap| self.breaches(swap).next().is_none()).collect()
    }

    /// The legal bids that breach no obligation, in the order of [`Bid::ALL`]: at least one.
    #[inline]
    pub fn allowed_bids(&self) -> ArrayVec<Bid, { Bid::ALL.len() }> {
        self.round.legal_bids().into_iter().filter(|&bid| self.breaches(bid).next().is_none()).collect()
    }
}

/// The facts that the obligations depend on, in words.
impl fmt::Display for Situation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} held {} and the dealer-card was {}", self.seat, self.card, self.round.dealer_card())?;
        for &other in self.round.order().iter().filter(|&&other| other != self.seat) {
            match (self.round.swap(other), self.round.taken(other)) {
                (None, _) => write!(f, "; {other} was still to keep or swap")?,
                (_, None) => write!(f, "; {other} had kept its card")?,
                (_, Some(card)) => write!(f, "; {other} had taken {card}")?,
            }
            if let Some(bid) = self.round.bid(other) {
                write!(f, " and {}", Action::from(bid))?;
            }
        }
        let mut unseen = self.unseen().iter();
        match (unseen.next(), unseen.last()) {
            (Some(lowest), Some(highest)) => write!(f, "; the cards it had not seen ran from {lowest} to {highest}"),
            _ => Ok(()),
        }
    }
}
