//! What a player might notice about each card that it could pick.

use games::sushigo::scoring::{BySeat, free_wasabi, rolls};
use games::sushigo::{Card, Cards, Round, passes_to};
use games::{Seat, Seats};

/// For each kind of card, the stages that a player can be at in collecting it. [`Scene::stages`] defines them.
pub const STAGES: [u8; 12] = [2, 3, 6, 10, 10, 10, 2, 2, 2, 16, 3, 2];

/// A model has a row for each stage of each kind. These are the first of each kind, and then the
/// one row for leaving chopsticks unused.
const FIRST_ROWS: [u8; 13] = {
    let (mut rows, mut kind) = ([0; 13], 0);
    while kind < STAGES.len() {
        rows[kind + 1] = rows[kind] + STAGES[kind];
        kind += 1;
    }
    rows
};
pub const ROWS: usize = FIRST_ROWS[12] as usize + 1;

// Where each group of a row's columns begins.
const ROUND: usize = 0;
const TURNS_LEFT: usize = ROUND + 3;
const SUPPLY: usize = TURNS_LEFT + 9;
const IN_NEXT_HAND: usize = SUPPLY + 8;
const IN_OWN_HAND: usize = IN_NEXT_HAND + 3;
const NEIGHBOUR: usize = IN_OWN_HAND + 6;
pub const COLUMNS: usize = NEIGHBOUR + 1;

/// The weights of a model that apply to one choice, each as `row * COLUMNS + column`.
pub type Features = [usize; 6];

/// For each kind of card, the row that applies to one player.
pub type Stages = [u8; 12];

/// The copies of each kind, in four bits each.
#[derive(Clone, Copy, Default)]
struct Counts(u64);

impl Counts {
    fn of(cards: Cards) -> Counts {
        Counts(cards.iter().map(|card| 1 << (4 * card.index())).sum())
    }

    fn get(self, card: Card) -> usize {
        (self.0 >> (4 * card.index())) as usize & 15
    }
}

/// One turn, with every hand known or guessed.
pub struct Scene<'a> {
    pub round: &'a Round,
    pub hands: BySeat<Cards>,
    counts: BySeat<Counts>,
    /// For each kind, how much the hands still hold that bears on it: 0 to 7.
    supply: [u8; 12],
    rolls: BySeat<u8>,
    puddings: BySeat<u8>,
    stages: BySeat<Stages>,
}

impl<'a> Scene<'a> {
    /// The scene in a round whose hands are whole.
    pub fn new(round: &'a Round) -> Scene<'a> {
        Scene::with_hands(round, std::array::from_fn(|seat| round.hand(Seat::new(seat))))
    }

    pub fn with_hands(round: &'a Round, hands: BySeat<Cards>) -> Scene<'a> {
        let counts = hands.map(Counts::of);
        let mut scene = Scene {
            round,
            hands,
            counts,
            supply: supply(Counts(counts.iter().map(|counts| counts.0).sum())),
            rolls: std::array::from_fn(|seat| rolls(round.table(Seat::new(seat)))),
            puddings: round.puddings(),
            stages: Default::default(),
        };
        for seat in Seats::all(round.players()).iter() {
            scene.stages[seat.index()] = scene.stages(seat, round.table(seat), scene.rolls[seat.index()], 0);
        }
        scene
    }

    pub fn stages_now(&self, seat: Seat) -> &Stages {
        &self.stages[seat.index()]
    }

    /// The stages for a second pick with chopsticks.
    pub fn stages_after(&self, seat: Seat, first: Card) -> Stages {
        let table = self.round.table(seat).with(first);
        self.stages(seat, table, rolls(table), u8::from(first == Card::Pudding))
    }

    #[inline]
    fn stages(&self, seat: Seat, table: Cards, own_rolls: u8, new_puddings: u8) -> Stages {
        let (mut most_rolls, mut most_puddings, mut fewest_puddings) = (0, 0, u8::MAX);
        for rival in self.round.playing().without(seat).iter() {
            most_rolls = most_rolls.max(self.rolls[rival.index()]);
            most_puddings = most_puddings.max(self.puddings[rival.index()]);
            fewest_puddings = fewest_puddings.min(self.puddings[rival.index()]);
        }
        // Leads, from so far behind up to a cap.
        let lead = |own: u8, behind: u8, rival: u8, cap: u8| (own + behind).saturating_sub(rival).min(cap);
        let own_puddings = self.puddings[seat.index()] + new_puddings;
        let pudding = 4 * lead(own_puddings, 2, most_puddings, 3) + lead(own_puddings, 1, fewest_puddings, 3);
        let maki = lead(own_rolls, 6, most_rolls, 9);
        let wasabi = if table.contains(Card::Wasabi) { free_wasabi(table).min(2) as u8 } else { 0 };
        let nigiri = wasabi.min(1);
        let count = |card| table.count(card) as u8;
        let (tempura, sashimi) = (count(Card::Tempura) % 2, count(Card::Sashimi) % 3);
        let (dumpling, chopsticks) = (count(Card::Dumpling).min(5), count(Card::Chopsticks).min(1));
        let stages =
            [tempura, sashimi, dumpling, maki, maki, maki, nigiri, nigiri, nigiri, pudding, wasabi, chopsticks];
        std::array::from_fn(|kind| FIRST_ROWS[kind] + stages[kind])
    }

    /// Describes each card that `seat` could pick. `None` is the choice to leave chopsticks unused.
    #[inline]
    pub fn features(&self, seat: Seat, stages: &Stages) -> impl Fn(Option<Card>) -> Features {
        let round = self.round;
        let neighbour = &self.stages[passes_to(seat, round.index(), round.players()).index()];
        let (own, next) = (self.counts[seat.index()], self.counts[round.receives_from(seat).index()]);
        let own_hand = IN_OWN_HAND + if round.turns_left() > round.players() { 3 } else { 0 };
        move |choice| {
            let (row, neighbour_row, supply, in_next_hand, spare_copies) = match choice {
                Some(card) => {
                    let kind = card.index();
                    (stages[kind], neighbour[kind], self.supply[kind], next.get(card), own.get(card) - 1)
                }
                None => (FIRST_ROWS[12], FIRST_ROWS[12], self.supply[Card::Wasabi.index()], 0, 0),
            };
            let row = usize::from(row) * COLUMNS;
            [
                row + ROUND + round.index(),
                row + TURNS_LEFT + round.turns_left() - 2,
                row + SUPPLY + usize::from(supply),
                row + IN_NEXT_HAND + in_next_hand.min(2),
                row + own_hand + spare_copies.min(2),
                usize::from(neighbour_row) * COLUMNS + NEIGHBOUR,
            ]
        }
    }
}

fn supply(left: Counts) -> [u8; 12] {
    use Card::*;
    let maki = (left.get(Maki1) + 2 * left.get(Maki2) + 3 * left.get(Maki3)) / 2;
    let nigiri = 3 * left.get(Squid).min(2) + left.get(Salmon).min(2);
    let sets = |card| left.get(card).saturating_sub(1);
    let (tempura, sashimi, dumpling, pudding) = (sets(Tempura), sets(Sashimi), sets(Dumpling), sets(Pudding));
    [tempura, sashimi, dumpling, maki, maki, maki, nigiri, nigiri, nigiri, pudding, nigiri, nigiri]
        .map(|amount| amount.min(7) as u8)
}
