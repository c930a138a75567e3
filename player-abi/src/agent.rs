//! The player's side of the boundary.

use crate::table::Progress;
use crate::{Game, MAX_SEATS, Message, Seat};
use serde::{Deserialize, Serialize};

/// Turns a game's messages into calls on a player object.
///
/// Each game implements this once, for an adapter around its own `Player` trait. The adapter
/// rebuilds from small messages whatever that trait lends to the player.
pub trait Agent {
    /// The game that it plays.
    type Game: Game;

    /// The name that the player would like.
    fn name(&self) -> &str;

    /// Called once for each object, before its first game.
    fn init(&mut self, setup: &Setup, cx: &Context<'_>);

    /// Called before each game, with the new seating in `cx`.
    fn new_game(&mut self, cx: &Context<'_>);

    /// Passes on a notification.
    fn notify(&mut self, event: <Self::Game as Game>::Event, cx: &Context<'_>);

    /// Asks for an action.
    fn act(&mut self, prompt: <Self::Game as Game>::Prompt, cx: &Context<'_>) -> <Self::Game as Game>::Action;
}

impl<A: Agent + ?Sized> Agent for Box<A> {
    type Game = A::Game;

    fn name(&self) -> &str {
        (**self).name()
    }

    fn init(&mut self, setup: &Setup, cx: &Context<'_>) {
        (**self).init(setup, cx);
    }

    fn new_game(&mut self, cx: &Context<'_>) {
        (**self).new_game(cx);
    }

    fn notify(&mut self, event: <A::Game as Game>::Event, cx: &Context<'_>) {
        (**self).notify(event, cx);
    }

    fn act(&mut self, prompt: <A::Game as Game>::Prompt, cx: &Context<'_>) -> <A::Game as Game>::Action {
        (**self).act(prompt, cx)
    }
}

/// What a player object learns before its first game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Setup {
    /// The name that it was given: the one it asked for, unless that was taken or the config has another.
    pub name: String,
    /// Everyone's name at this table, its own included.
    pub names: Vec<String>,
    /// A seed for its random choices, below 2⁵³. With no other source of chance, its games repeat.
    pub seed: u64,
}

impl Setup {
    /// The setup for the player called `name`.
    pub fn new(name: String, names: Vec<String>, seed: u64) -> Setup {
        Setup { name, names, seed }
    }
}

impl Message for Setup {}

/// Who sits where in this game.
#[derive(Clone, Debug, Default)]
pub struct Seating {
    seat: Seat,
    /// For each seat, an index into `names`.
    order: [u8; MAX_SEATS],
    names: Vec<String>,
}

impl Seating {
    /// The seating of players called `names`, in seat order, as `seat` knows it.
    pub fn new(seat: Seat, names: Vec<String>) -> Seating {
        Seating { seat, order: std::array::from_fn(|index| index as u8), names }
    }

    pub(crate) fn reseat(&mut self, seat: Seat, order: [u8; MAX_SEATS]) {
        (self.seat, self.order) = (seat, order);
    }

    /// The player's own seat.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The number of seats.
    #[inline]
    pub fn count(&self) -> usize {
        self.names.len()
    }

    /// The name of the player in `seat`; empty if there is no such seat.
    #[inline]
    pub fn name(&self, seat: Seat) -> &str {
        let member = self.order.get(seat.index());
        member.and_then(|&member| self.names.get(usize::from(member))).map_or("", String::as_str)
    }

    /// The names in seat order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.count()).map(|index| self.name(Seat::new(index)))
    }

    /// Where the player called `name` sits.
    pub fn seat_of(&self, name: &str) -> Option<Seat> {
        self.names().position(|other| other == name).map(Seat::new)
    }
}

/// What an [`Agent`] has at hand during a call.
pub struct Context<'a> {
    pub(crate) seating: &'a Seating,
    pub(crate) progress: &'a Progress,
}

impl<'a> Context<'a> {
    /// Who sits where in this game.
    #[inline]
    pub fn seating(&self) -> &'a Seating {
        self.seating
    }

    /// Notes which of the player's callbacks runs next, so that a fault can name it.
    #[inline(always)]
    pub fn enter(&self, callback: &'static str) {
        self.progress.enter(callback);
    }
}
