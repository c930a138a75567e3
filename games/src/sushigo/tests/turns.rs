//! Dealing, passing, chopsticks, ejection and the winner.

use super::{cards, deal, random_turn, tables_and_seeds};
use crate::sushigo::Card::{self, *};
use crate::sushigo::{Cards, Event, Play, SushiGo, passes_to, scoring};
use player_abi::{Game, Rng, Seat, Seats};

const FIRST: Seat = Seat::new(0);

/// A game with these hands and tables, in a `round` counted from 0.
fn position(round: usize, seats: &[(&[Card], &[Card])]) -> SushiGo {
    let mut game = deal(seats.len(), 1);
    game.round = round;
    for (seat, (hand, table)) in seats.iter().enumerate() {
        (game.hands[seat], game.tables[seat]) = (cards(hand), cards(table));
    }
    game
}

/// The first of two seats makes a pick. Returns the hand that it passes on, and its table.
fn pick(hand: &[Card], table: &[Card], play: Play) -> Result<(Cards, Cards), String> {
    let mut game = position(0, &[(hand, table), (&vec![Egg; hand.len()], &[])]);
    let before = game.clone();
    if let Err(reason) = game.apply(FIRST, play, &mut ()) {
        assert_eq!(game, before, "a refused pick changes nothing");
        return Err(reason.to_string());
    }
    game.apply(Seat::new(1), Play::One(Egg), &mut ()).unwrap();
    Ok((game.hands[1], game.tables[0]))
}

#[test]
fn each_round_deals_fresh_hands_from_one_deck() {
    for (players, seed) in tables_and_seeds(30) {
        let (size, undealt) = [(10, 48), (9, 27), (8, 12), (7, 3)][players - 2];
        let (mut game, mut rng, mut deck) = (deal(players, seed), Rng::new(seed), Card::DECK.to_vec());
        for _ in 0..3 {
            for card in game.hands.iter().flat_map(|hand| hand.iter()) {
                deck.remove(deck.iter().position(|&other| other == card).expect("no card is dealt twice"));
            }
            for turn in 0..size {
                for seat in 0..players {
                    assert_eq!((game.hands[seat].len(), game.tables[seat].len()), (size - turn, turn));
                }
                random_turn(&mut game, &mut rng, &mut ());
            }
        }
        assert_eq!((game.to_act(), deck.len()), (Seats::NONE, undealt));
    }
}

#[test]
fn hands_go_down_the_seats_except_in_the_second_round() {
    for (round, expected) in [[Salmon, Squid, Egg], [Squid, Egg, Salmon], [Salmon, Squid, Egg]].into_iter().enumerate()
    {
        let mut game = position(round, &[(&[Egg; 2], &[]), (&[Salmon; 2], &[]), (&[Squid; 2], &[])]);
        random_turn(&mut game, &mut Rng::new(1), &mut ());
        assert_eq!(game.hands[..3], expected.map(|card| cards(&[card])));
    }
}

#[test]
fn nothing_is_revealed_until_everyone_has_picked_once() {
    let (mut game, mut events) = (position(0, &[(&[Egg; 2], &[]), (&[Squid; 2], &[])]), Vec::new());
    game.apply(FIRST, Play::One(Egg), &mut events).unwrap();
    assert!(game.apply(FIRST, Play::One(Egg), &mut events).is_err());
    assert_eq!((events.len(), game.tables[0]), (0, Cards::EMPTY));
    game.apply(Seat::new(1), Play::One(Squid), &mut events).unwrap();
    let [(_, Event::Turn(picks))] = events[..] else { panic!("{events:?}") };
    assert_eq!(picks.iter().collect::<Vec<_>>(), [Play::One(Egg), Play::One(Squid)]);
}

#[test]
fn a_hand_keeps_its_order_and_loses_the_first_copy() {
    let after = pick(&[Egg, Squid, Pudding, Squid], &[Chopsticks], Play::One(Squid));
    assert_eq!(after, Ok((cards(&[Egg, Pudding, Squid]), cards(&[Chopsticks, Squid]))));
}

#[test]
fn the_earliest_chopsticks_go_to_the_end_of_the_hand() {
    let after = pick(&[Squid, Egg, Wasabi, Pudding], &[Chopsticks, Maki1, Chopsticks], Play::Two(Wasabi, Squid));
    assert_eq!(after, Ok((cards(&[Egg, Pudding, Chopsticks]), cards(&[Maki1, Chopsticks, Wasabi, Squid]))));
}

#[test]
fn chopsticks_can_take_the_last_two_cards_even_if_they_are_chopsticks() {
    for card in [Tempura, Chopsticks] {
        let after = pick(&[card, card], &[Chopsticks], Play::Two(card, card));
        assert_eq!(after, Ok((cards(&[Chopsticks]), cards(&[card, card]))));
    }
}

#[test]
fn an_illegal_pick_is_refused_with_its_reason() {
    let cases: [(&[Card], &[Card], Play, &str); 6] = [
        (&[Egg, Squid], &[], Play::One(Salmon), "there is no salmon in its hand [egg, squid]"),
        (&[Egg, Squid], &[], Play::Two(Egg, Squid), "need chopsticks"),
        (&[Chopsticks, Squid], &[], Play::Two(Chopsticks, Squid), "need chopsticks"),
        (&[Egg, Squid], &[Chopsticks], Play::Two(Egg, Egg), "only one"),
        (&[Egg, Squid], &[Chopsticks], Play::Two(Egg, Chopsticks), "there is no chopsticks"),
        (&[Egg], &[Chopsticks], Play::Two(Egg, Egg), "only one"),
    ];
    for (hand, table, play, reason) in cases {
        let refusal = pick(hand, table, play).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn puddings_break_a_tie_and_then_the_win_is_shared() {
    let shares = |puddings, totals| {
        let mut game = position(2, &[(&[Egg], &[]), (&[Egg], &[]), (&[Egg], &[])]);
        (game.puddings, game.totals) = (puddings, totals);
        random_turn(&mut game, &mut Rng::new(1), &mut ());
        [0, 1, 2].map(|seat| (game.outcome()[seat].score, game.outcome().win_share(Seat::new(seat))))
    };
    assert_eq!(shares([1, 2, 0, 0, 0], [16, 10, 0, 0, 0]), [(17, 0.0), (17, 1.0), (-5, 0.0)]);
    assert_eq!(shares([2, 2, 0, 0, 0], [10, 10, 0, 0, 0]), [(14, 0.5), (14, 0.5), (-5, 0.0)]);
}

#[test]
fn an_ejected_seat_discards_the_first_card_even_after_picking_another() {
    let (mut game, mut events) = (position(0, &[(&[Egg, Squid], &[Maki3]), (&[Salmon; 2], &[])]), Vec::new());
    game.apply(FIRST, Play::One(Squid), &mut events).unwrap();
    game.eject(FIRST, &mut events);
    random_turn(&mut game, &mut Rng::new(1), &mut events);
    let [(_, Event::Ejected(FIRST)), (audience, Event::Turn(picks))] = events[..] else { panic!("{events:?}") };
    assert_eq!((audience, picks.get(FIRST)), (Seats::only(Seat::new(1)), Some(Play::One(Egg))));
    assert_eq!((game.hands[1], game.tables[0]), (cards(&[Squid]), Cards::EMPTY));
}

#[test]
fn an_ejected_seat_comes_last_and_leaves_maki_and_puddings_to_the_others() {
    let mut game = position(2, &[(&[Egg], &[Maki3, Pudding]), (&[Pudding], &[Maki1]), (&[Wasabi], &[Wasabi])]);
    (game.puddings[0], game.totals[0]) = (4, 50);
    game.eject(FIRST, &mut ());
    random_turn(&mut game, &mut Rng::new(1), &mut ());
    let standings: Vec<_> = game.outcome().iter().map(|seat| (seat.score, seat.place, seat.ejected)).collect();
    assert_eq!(standings, [(0, 3, true), (12, 1, false), (-6, 2, false)]);
}

#[test]
fn random_games_end_with_the_points_of_their_picks() {
    for (players, seed) in tables_and_seeds(30) {
        let (mut game, mut rng) = (deal(players, seed), Rng::new(seed));
        let (mut totals, mut puddings) = ([0; 5], [0; 5]);
        for round in 0..3 {
            let mut tables: [Vec<Card>; 5] = Default::default();
            for turns_left in (1..=game.hands[0].len()).rev() {
                let hands = game.hands;
                for (seat, play) in random_turn(&mut game, &mut rng, &mut ()) {
                    let table = &mut tables[seat.index()];
                    if let Play::Two(..) = play {
                        table.remove(table.iter().position(|&card| card == Chopsticks).unwrap());
                    }
                    table.extend(play.cards());
                    let passed = game.hands[passes_to(seat, round, players).index()];
                    assert!(turns_left == 1 || Some(passed) == play.hand_after(hands[seat.index()]));
                }
            }
            let tables = tables.map(|table| cards(&table));
            for (seat, points) in scoring::round_points(&tables).into_iter().enumerate() {
                totals[seat] += points;
                puddings[seat] += tables[seat].count(Pudding) as u8;
            }
        }
        let bonus = scoring::pudding_points(puddings, Seats::all(players), players);
        for (seat, standing) in game.outcome().iter().enumerate() {
            assert_eq!(standing.score, totals[seat] + bonus[seat]);
        }
    }
}
