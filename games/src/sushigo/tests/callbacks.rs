//! The order and contents of the calls on a player.

use super::{cards, tables_and_seeds};
use crate::sushigo::scoring::round_points;
use crate::sushigo::{Adapter, Card, Cards, Options, Play, Player, Points, TurnResult, hand_size};
use player_abi::{Outcome, Rng, Seating, Setup};

#[derive(Clone, Debug, PartialEq)]
enum Call {
    Init(String, Vec<String>),
    NewGame(usize, Vec<String>),
    Hand(Cards),
    Pick(Play),
    Results(Vec<(String, Cards, Cards)>),
    EndRound(Vec<(String, i32)>),
    EndGame(Vec<(String, i32)>),
}

/// Makes random legal picks, and keeps every call.
#[derive(Default)]
struct Recorder {
    calls: Vec<Call>,
    rng: Rng,
    seat: usize,
    hand: Cards,
    table: Cards,
}

fn listed(points: &Points<'_>) -> Vec<(String, i32)> {
    assert_eq!(points.get("nobody"), None);
    points.iter().map(|(name, _)| (name.to_owned(), points.get(name).unwrap())).collect()
}

impl Player for Recorder {
    fn name(&self) -> &str {
        "recorder"
    }

    fn init(&mut self, setup: &Setup) {
        self.rng = Rng::new(setup.seed);
        self.calls.push(Call::Init(setup.name.clone(), setup.names.clone()));
    }

    fn new_game(&mut self, seating: &Seating) {
        self.seat = seating.seat().index();
        self.calls.push(Call::NewGame(self.seat, seating.names().map(String::from).collect()));
    }

    fn receive_hand(&mut self, hand: &[Card]) {
        self.hand = cards(hand);
        self.calls.push(Call::Hand(self.hand));
    }

    fn give_cards_played(&mut self) -> Play {
        let play = *self.rng.choose(&Play::legal(self.hand, self.table).collect::<Vec<_>>());
        self.calls.push(Call::Pick(play));
        play
    }

    fn receive_turn_results(&mut self, results: &[TurnResult<'_>]) {
        assert!(results.iter().enumerate().all(|(index, result)| result.seat.index() == index && !result.ejected));
        self.table = cards(results[self.seat].player_table_hand);
        let results = results.iter().map(|r| (r.player_name.into(), cards(r.cards_played), cards(r.player_table_hand)));
        self.calls.push(Call::Results(results.collect()));
    }

    fn end_round(&mut self, points: &Points<'_>) {
        self.table = Cards::EMPTY;
        self.calls.push(Call::EndRound(listed(points)));
    }

    fn end_game(&mut self, points: &Points<'_>) {
        self.calls.push(Call::EndGame(listed(points)));
    }
}

fn record(players: usize, seed: u64) -> (Vec<Vec<Call>>, Outcome) {
    let mut table: Vec<Adapter<Recorder>> = (0..players).map(|_| Adapter::default()).collect();
    let outcome = player_abi::play(&Options::default(), seed, &mut table).unwrap();
    (table.into_iter().map(|seat| seat.player.calls).collect(), outcome)
}

#[test]
fn every_seat_gets_the_calls_in_order_with_what_happened() {
    for (players, seed) in tables_and_seeds(10) {
        let (logs, outcome) = record(players, seed);
        let mut logs: Vec<_> = logs.into_iter().map(Vec::into_iter).collect();
        let mut next_calls = || logs.iter_mut().filter_map(Iterator::next).collect::<Vec<Call>>();
        let names: Vec<String> = (1..=players).map(|number| format!("recorder#{number}")).collect();
        let named = |points: &[i32]| names.iter().cloned().zip(points.iter().copied()).collect();

        assert_eq!(next_calls(), Vec::from_iter(names.iter().map(|name| Call::Init(name.clone(), names.clone()))));
        assert_eq!(next_calls(), Vec::from_iter((0..players).map(|seat| Call::NewGame(seat, names.clone()))));
        let mut totals = [0; 5];
        for _ in 0..3 {
            let mut tables = [Cards::EMPTY; 5];
            for turns_left in (1..=hand_size(players)).rev() {
                let turn = next_calls().into_iter().zip(next_calls()).enumerate();
                let results = turn.map(|(seat, calls)| {
                    let (Call::Hand(hand), Call::Pick(play)) = calls else { panic!("{calls:?}") };
                    assert_eq!(hand.len(), turns_left);
                    tables[seat] = play.table_after(tables[seat]).unwrap();
                    (names[seat].clone(), cards(&play.cards()), tables[seat])
                });
                assert_eq!(vec![Call::Results(results.collect()); players], next_calls());
            }
            totals = std::array::from_fn(|seat| totals[seat] + round_points(&tables)[seat]);
            assert_eq!(next_calls(), vec![Call::EndRound(named(&totals)); players]);
        }
        let scores: Vec<i32> = outcome.iter().map(|standing| standing.score).collect();
        assert_eq!(next_calls(), vec![Call::EndGame(named(&scores)); players]);
        assert_eq!(next_calls(), []);
    }
}
