//! Whole games: the ranking, ejection, and what each seat is shown.

use super::*;
use player_abi::{Game, Rng, Seat, Seats, Viewer};

const SEATS: [Seat; 4] = [Seat::new(0), Seat::new(1), Seat::new(2), Seat::new(3)];

fn sorted(seats: usize) -> Evolution {
    Evolution::new(&Options::SORTED, seats, Rng::new(0), &mut ())
}

/// Plays silly moves until `stop` holds or the game is over.
fn play_until(game: &mut Evolution, stop: impl Fn(&Evolution) -> bool) {
    while let Some(seat) = game.to_act().first().filter(|_| !stop(game)) {
        let player = game.position(seat).unwrap();
        let PlayerState { species, hand, .. } = &game.table.players[player];
        let action = match game.phase {
            Phase::Choose => Action::Choose(silly::choose(species, hand)),
            _ => Action::Feed(silly::feed_next(species, game.table.others(player))),
        };
        game.apply(seat, action, &mut ()).unwrap();
    }
}

/// Four seats, of which the first is asked how to feed. Each has two hungry species.
fn feeding() -> Evolution {
    let mut game = sorted(4);
    game.table.hole = 50;
    play_until(&mut game, |game| game.phase == Phase::Feed);
    assert_eq!(game.to_act(), Seats::only(SEATS[0]));
    game
}

fn places(game: &Evolution) -> Vec<(u8, i32)> {
    game.outcome().iter().map(|standing| (standing.place, standing.score)).collect()
}

#[test]
fn three_silly_players_reach_the_known_state_after_each_turn() {
    let mut game = sorted(3);
    for (turn, bags) in (1..).zip([[0, 0, 0], [0, 1, 1], [3, 5, 4], [3, 5, 5], [5, 7, 7], [5, 7, 7]]) {
        play_until(&mut game, |game| game.turn > turn);
        assert_eq!(game.view(Viewer::Open).players.iter().flat_map(|player| player.bag).collect::<Vec<_>>(), bags);
    }
    assert_eq!((game.phase, game.turn, game.table.deck.len()), (Phase::Over, 6, 0));
    assert_eq!(places(&game), [(3, 5), (2, 7), (1, 7)], "a tie goes to the later in turn order");
}

#[test]
fn after_an_ejection_at_choose_its_food_card_is_void_and_its_row_unseen() {
    let mut game = sorted(3);
    // Seat 1 holds the three best ambush cards.
    game.apply(SEATS[1], Action::Choose(Action4::new(2)), &mut ()).unwrap();
    let deck = game.table.deck.clone();
    game.eject(SEATS[1], &mut ());
    assert_eq!(game.table.deck, deck);
    assert_eq!(game.prompt(SEATS[2]), Prompt::Choose(Rivals { before: vec![vec![Species::NEW]], after: vec![] }));
    game.apply(SEATS[0], Action::Choose(Action4::new(3)), &mut ()).unwrap();
    game.apply(SEATS[2], Action::Choose(Action4::new(3)), &mut ()).unwrap();
    assert!(game.log().contains(&Happening::FeedingBegan { hole: 1 }), "{:?}", game.log());
}

#[test]
fn ejecting_the_last_to_choose_lets_the_turn_go_on() {
    let mut game = sorted(3);
    play_until(&mut game, |game| game.to_act().len() == 1);
    game.eject(SEATS[2], &mut ());
    assert_eq!((game.phase, game.to_act()), (Phase::Feed, Seats::only(SEATS[0])));
}

#[test]
fn after_an_ejection_at_feeding_the_next_in_the_queue_is_asked() {
    let mut game = feeding();
    game.apply(SEATS[0], Action::Feed(FeedingChoice::Vegetarian { species: 1 }), &mut ()).unwrap();
    let hole = game.table.hole;
    game.eject(SEATS[1], &mut ());
    assert_eq!(game.to_act(), Seats::only(SEATS[2]));
    let Prompt::FeedNext(state) = game.prompt(SEATS[2]) else { panic!("it is to feed") };
    assert_eq!((state.others.len(), state.hole), (2, hole));
    assert_eq!(game.view(Viewer::Seat(SEATS[2])).others, [SEATS[3], SEATS[0]]);
}

#[test]
fn the_queue_wraps_round_when_its_last_player_is_ejected() {
    let mut game = feeding();
    for seat in &SEATS[..3] {
        game.apply(*seat, Action::Feed(FeedingChoice::Vegetarian { species: 1 }), &mut ()).unwrap();
    }
    game.eject(SEATS[3], &mut ());
    assert_eq!(game.to_act(), Seats::only(SEATS[0]));
}

#[test]
fn ejecting_a_bystander_leaves_the_question_and_the_queue_as_they_are() {
    let mut game = feeding();
    game.apply(SEATS[0], Action::Feed(FeedingChoice::Vegetarian { species: 1 }), &mut ()).unwrap();
    game.eject(SEATS[0], &mut ());
    assert_eq!(game.to_act(), Seats::only(SEATS[1]));
    game.eject(SEATS[1], &mut ());
    assert_eq!(game.to_act(), Seats::only(SEATS[2]));
}

#[test]
fn when_the_starting_player_is_ejected_its_successor_moves_to_the_end() {
    let mut game = feeding();
    game.eject(SEATS[0], &mut ());
    play_until(&mut game, |game| game.turn == 2);
    assert_eq!(game.view(Viewer::Open).order, [SEATS[2], SEATS[3], SEATS[1]]);
}

#[test]
fn the_last_player_plays_on_alone_and_the_game_ends_with_none() {
    let mut game = sorted(3);
    game.eject(SEATS[0], &mut ());
    game.eject(SEATS[2], &mut ());
    let mut deserted = game.clone();
    deserted.eject(SEATS[1], &mut ());
    assert!(deserted.to_act().is_empty() && !deserted.outcome().iter().any(|standing| standing.won()));

    play_until(&mut game, |_| false);
    assert!(game.turn > 10 && game.outcome()[1].won());
}

#[test]
fn an_ejection_after_the_end_only_moves_that_seat_to_the_last_place() {
    let mut game = sorted(3);
    play_until(&mut game, |_| false);
    game.eject(SEATS[2], &mut ());
    assert_eq!(places(&game), [(2, 5), (1, 7), (3, 0)]);
    assert!(game.to_act().is_empty());
}

#[test]
fn an_answer_of_the_wrong_kind_or_out_of_turn_changes_nothing() {
    let (pass, cards) = (Action::Feed(FeedingChoice::Pass), Action::Choose(Action4::new(0)));
    for (mut game, seat, action) in [(sorted(3), 0, pass.clone()), (feeding(), 0, cards), (feeding(), 1, pass)] {
        let before = game.clone();
        assert!(game.apply(SEATS[seat], action, &mut ()).is_err());
        assert_eq!(game, before);
    }
}

#[test]
fn a_seat_sees_no_other_hand_bag_or_food_card() {
    let mut game = sorted(3);
    play_until(&mut game, |game| game.turn == 4 && game.phase == Phase::Choose && game.to_act().len() == 1);
    let me = game.to_act().first().unwrap();
    let view = game.view(Viewer::Seat(me));
    for (seat, other) in SEATS.into_iter().zip(&view.players).filter(|&(seat, _)| seat != me) {
        assert_eq!((&other.hand, other.bag, other.score, &other.chosen), (&None, None, None, &None), "{seat}");
    }
    let private = view.recent.iter().filter_map(|happening| match happening {
        Happening::FoodCard { seat, .. } | Happening::Bagged { seat, .. } => Some(*seat),
        _ => None,
    });
    assert_eq!(private.collect::<Vec<_>>(), [me, me]);
    assert!(matches!(view.recent[0], Happening::Dealt { turn: 3, .. }));
}

#[test]
fn the_deck_is_shuffled_unless_the_options_say_sorted() {
    let deck = |options: &Options, seed: u64| Evolution::new(options, 3, Rng::new(seed), &mut ()).table.deck;
    assert_ne!(deck(&Options::default(), 1), deck(&Options::default(), 2));
    assert_eq!(deck(&Options::SORTED, 1), Card::DECK[12..]);
}
