//! What one seat knows, and guesses at the rest.

use super::scoring::BySeat;
use super::{Card, Cards, Options, Points, ROUNDS, Round, SushiGo, TurnResult, hand_size, passes_to};
use arrayvec::ArrayVec;
use player_abi::{Game, Rng, Seat, Seating, Seats};

type Pile = ArrayVec<Card, { Card::DECK.len() }>;

/// A perfect memory for a player: the tables, the points, the hands that it has passed on, and the
/// cards that it has not seen yet. Pass it the four callbacks that have the same names.
///
/// ```
/// use games::sushigo::{Card, Play, Player, Points, Tracker, TurnResult};
/// use games::{Rng, Seating};
///
/// #[derive(Default)]
/// struct Planner {
///     tracker: Tracker,
///     rng: Rng,
/// }
///
/// impl Player for Planner {
///     fn name(&self) -> &str {
///         "planner"
///     }
///     fn new_game(&mut self, seating: &Seating) {
///         self.tracker.new_game(seating);
///     }
///     fn receive_hand(&mut self, hand: &[Card]) {
///         self.tracker.receive_hand(hand);
///     }
///     fn receive_turn_results(&mut self, results: &[TurnResult<'_>]) {
///         self.tracker.receive_turn_results(results);
///     }
///     fn end_round(&mut self, points: &Points<'_>) {
///         self.tracker.end_round(points);
///     }
///
///     // Tries each pick in 50 guessed deals, with random picks for all that follows.
///     fn give_cards_played(&mut self) -> Play {
///         let (me, rng) = (self.tracker.seat(), &mut self.rng);
///         let points_after = |play: &Play| -> i32 {
///             let playouts = (0..50).map(|_| {
///                 let mut round = self.tracker.sample_round(rng);
///                 round.play_turn(|round, seat| if seat == me { *play } else { round.random_pick(seat, rng) });
///                 round.play_out(|round, seat| round.random_pick(seat, rng));
///                 round.final_totals()[me.index()]
///             });
///             playouts.sum()
///         };
///         self.tracker.known().legal(me).max_by_key(points_after).unwrap()
///     }
/// }
/// # let mut players = [(); 4].map(|()| games::sushigo::Adapter::new(Planner::default()));
/// # games::play(&Default::default(), 1, &mut players).unwrap();
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tracker {
    seat: Seat,
    known: Round,
    /// The cards in the deck, and those in other hands that `known` lacks.
    unseen: Pile,
}

impl Tracker {
    /// Forgets the last game.
    pub fn new_game(&mut self, seating: &Seating) {
        let players = seating.count();
        let known = Round { players, turns_left: hand_size(players), ..Round::default() };
        *self = Tracker { seat: seating.seat(), known, unseen: Card::DECK.into() };
    }

    /// Notes the hand that has arrived.
    #[track_caller]
    pub fn receive_hand(&mut self, hand: &[Card]) {
        assert!(
            hand.len() == self.known.turns_left,
            "the tracker missed a callback: pass it new_game, receive_hand, receive_turn_results and end_round"
        );
        hand.iter().fold(self.hand(), |expected, &card| self.see(card, expected));
        self.known.hands[self.seat.index()] = hand.iter().copied().collect();
    }

    /// Notes everyone's picks, and follows the hands to their next seats.
    pub fn receive_turn_results(&mut self, results: &[TurnResult<'_>]) {
        let mut hands = BySeat::<Cards>::default();
        for result in results {
            let seat = result.seat;
            let left = result.cards_played.iter().fold(self.known.hand(seat), |hand, &card| self.see(card, hand));
            let passed = if result.cards_played.len() == 2 { left.with(Card::Chopsticks) } else { left };
            let known = &mut self.known;
            hands[passes_to(seat, known.index, known.players).index()] = passed;
            known.tables[seat.index()] = result.player_table_hand.iter().copied().collect();
            if result.ejected {
                known.ejected = known.ejected.with(seat);
                (known.earlier_puddings[seat.index()], known.earlier_totals[seat.index()]) = (0, 0);
            }
        }
        self.known.hands = hands;
        self.known.turns_left = self.known.turns_left.saturating_sub(1);
    }

    /// Notes the totals, sets the puddings aside and clears the tables.
    pub fn end_round(&mut self, points: &Points<'_>) {
        let known = &mut self.known;
        known.earlier_puddings = known.puddings();
        known.tables = Default::default();
        for (total, (_, points)) in known.earlier_totals.iter_mut().zip(points.iter()) {
            *total = points;
        }
        if known.index + 1 < ROUNDS {
            known.index += 1;
            known.turns_left = hand_size(known.players);
        }
    }

    /// The player's own seat.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The player's own hand.
    #[inline]
    pub fn hand(&self) -> Cards {
        self.known.hand(self.seat)
    }

    /// The round as far as it is known. Its hands hold only the cards that are certain to be there,
    /// so play ahead in [`Tracker::sample_round`] instead.
    #[inline]
    pub fn known(&self) -> &Round {
        &self.known
    }

    /// The copies of `card` that have not shown up in this game: each is in the deck or in a hand not yet seen.
    pub fn unseen(&self, card: Card) -> usize {
        self.unseen.iter().filter(|&&other| other == card).count()
    }

    /// The copies of `card` to expect in the hand of `seat`: exact once that hand has been seen.
    pub fn expected(&self, seat: Seat, card: Card) -> f64 {
        let certain = self.known.hand(seat).count(card) as f64;
        match self.unknown_in(seat) {
            0 => certain,
            unknown => certain + (unknown * self.unseen(card)) as f64 / self.unseen.len() as f64,
        }
    }

    /// A round that agrees with all that is known, with unseen cards dealt at random to fill the hands.
    #[inline]
    pub fn sample_round(&self, rng: &mut Rng) -> Round {
        self.fill_hands(&mut self.unseen.clone(), rng)
    }

    /// As [`Tracker::sample_round`], but a whole game with its deck, for looking into later rounds
    /// through the [`Game`] trait. Nobody has picked yet in this turn.
    pub fn sample_game(&self, rng: &mut Rng) -> SushiGo {
        let mut deck = self.unseen.clone();
        let round = self.fill_hands(&mut deck, rng);
        let mut game = SushiGo::new(&Options::default(), round.players, Rng::new(rng.next_u64()), &mut ());
        game.set_deck(&deck);
        (game.round, game.waiting) =
            if round.turns_left == 0 { (round.index + 1, Seats::NONE) } else { (round.index, round.playing()) };
        (game.hands, game.tables, game.ejected) = (round.hands, round.tables, round.ejected);
        (game.puddings, game.totals) = (round.earlier_puddings, round.earlier_totals);
        game
    }

    #[inline]
    fn unknown_in(&self, seat: Seat) -> usize {
        self.known.turns_left.saturating_sub(self.known.hand(seat).len())
    }

    #[inline]
    fn fill_hands(&self, pile: &mut Pile, rng: &mut Rng) -> Round {
        let mut round = self.known;
        for seat in Seats::all(round.players).iter().filter(|&seat| self.unknown_in(seat) > 0) {
            let drawn = (0..self.unknown_in(seat)).map(|_| pile.swap_remove(rng.below(pile.len())));
            // The known cards of an unseen hand are chopsticks that were handed back, which go at the end.
            round.hands[seat.index()] = drawn.chain(self.known.hand(seat).iter()).collect();
        }
        round
    }

    /// Accounts for a card from a hand that was known to hold `expected`, and returns the rest of those.
    fn see(&mut self, card: Card, expected: Cards) -> Cards {
        expected.without(card).unwrap_or_else(|| {
            if let Some(index) = self.unseen.iter().position(|&other| other == card) {
                self.unseen.swap_remove(index);
            }
            expected
        })
    }
}
