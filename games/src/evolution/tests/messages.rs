//! The two encodings of each message.

use super::*;
use player_abi::{Game, Message, Rng, Seat, Seats};
use serde_json::json;
use std::fmt::Debug;

fn bytes(message: &impl Message) -> Vec<u8> {
    let mut bytes = Vec::new();
    message.encode(&mut bytes);
    bytes
}

fn survives_both_encodings<M: Message + PartialEq + Debug>(message: &M) {
    assert_eq!(M::decode(&mut &bytes(message)[..]).as_ref(), Some(message));
    assert_eq!(&serde_json::from_str::<M>(&serde_json::to_string(message).unwrap()).unwrap(), message);
}

#[test]
fn every_message_of_random_games_survives_both_encodings() {
    let mut rng = Rng::new(1);
    for seed in 0..60 {
        let mut events = Vec::new();
        let mut game = Evolution::new(&Options::default(), 3 + seed % 6, Rng::new(seed as u64), &mut events);
        while let Some(seat) = game.to_act().first() {
            let actions = game.legal(seat).actions;
            actions.iter().for_each(survives_both_encodings);
            survives_both_encodings(&game.prompt(seat));
            game.apply(seat, rng.choose(&actions).clone(), &mut events).unwrap();
        }
        events.iter().for_each(|(_, event)| survives_both_encodings(event));
    }
}

#[test]
fn a_first_turn_reads_as_in_the_courses_protocol() {
    let new = json!([["food", 0], ["body", 0], ["population", 1], ["traits", []]]);
    let (seat, mut events) = (Seat::new(0), Vec::new());
    let game = Evolution::new(&Options::SORTED, 3, Rng::new(0), &mut events);
    events.retain(|(audience, _): &(Seats, Event)| audience.contains(seat));
    let hand = json!([[-3, "ambush"], [-2, "ambush"], [-1, "ambush"], [0, "ambush"]]);
    assert_eq!(
        json!(events.iter().map(|(_, event)| event).collect::<Vec<_>>()),
        json!([{"happened": {"dealt": {"turn": 1, "deck": 110}}}, {"start": [0, 0, [new], hand]}])
    );
    assert_eq!(json!(game.prompt(seat)), json!({"choose": [[], [[new], [new]]]}));
    assert_eq!(json!(game.legal(seat).actions[1]), json!([0, [[1, 3]], [], [[1, 2]], []]));
}

#[test]
fn the_compact_bytes_of_version_1_never_change() {
    let fat = json!([["food", 1], ["body", 3], ["population", 2], ["traits", ["fat-tissue"]], ["fat-food", 2]]);
    let event = |json: Value| bytes(&parse::<Event>(json));
    assert_eq!(event(json!({"start": [4, 5, [fat], [[-1, "horns"]]]})), [0, 4, 5, 1, 1, 3, 2, 1, 5, 2, 1, 255, 10]);
    assert_eq!(event(json!({"happened": {"dealt": {"turn": 1, "deck": 110}}})), [1, 0, 1, 110]);
    let prompt = |json: Value| bytes(&parse::<Prompt>(json));
    assert_eq!(prompt(json!({"choose": [[], [[fat]]]})), [0, 0, 1, 1, 1, 3, 2, 1, 5, 2]);
    assert_eq!(prompt(json!({"feed_next": [5, [], [], 4, [[]]]})), [1, 5, 0, 0, 4, 1, 0]);
    let action = |json: Value| bytes(&parse::<Action>(json));
    assert_eq!(
        action(json!([9, [[1, 2]], [[3, 4]], [[5, 6]], [[7, 0, 8]]])),
        [0, 9, 1, 1, 2, 1, 3, 4, 1, 2, 5, 6, 1, 7, 0, 8]
    );
    let feedings = [json!(false), json!(4), json!([4, 5]), json!([4, 5, 6])].map(action);
    assert_eq!(feedings, [&[1, 0][..], &[1, 1, 4], &[1, 2, 4, 5], &[1, 3, 4, 5, 6]]);
}

#[test]
fn an_answer_of_any_other_shape_is_not_read() {
    for text in [
        "true",
        "null",
        "-1",
        "1.5",
        "[]",
        "[0]",
        "[0,0,0,0]",
        "{}",
        r#""0""#,
        "[0,[],[],[[]],[]]",
        "[0,[[0]],[],[],[]]",
    ] {
        let error = serde_json::from_str::<Action>(text).unwrap_err().to_string();
        assert!(error.starts_with("expected card actions"), "{text}: {error}");
    }
}

#[test]
fn a_species_or_card_that_no_game_has_is_not_read() {
    let one = |food: i8, body: i8, population: i8, traits: &[&str], fat: i8| {
        let pairs =
            json!([["food", food], ["body", body], ["population", population], ["traits", traits], ["fat-food", fat]]);
        serde_json::from_value::<Species>(pairs).is_ok()
    };
    assert!(one(7, 7, 7, &["fat-tissue"], 7) && one(0, 0, 1, &[], 0));
    assert!(!one(0, 0, 0, &[], 0) && !one(0, 0, 8, &[], 0) && !one(0, 8, 1, &[], 0) && !one(2, 0, 1, &[], 0));
    assert!(!one(0, 1, 1, &[], 1) && !one(0, 1, 1, &["fat-tissue"], 2) && !one(-1, 0, 1, &[], 0));
    assert!(!one(0, 0, 1, &["horns", "horns"], 0) && !one(0, 0, 1, &["horns", "ambush", "fertile", "herding"], 0));
    assert!(
        serde_json::from_value::<Species>(json!([["body", 0], ["food", 0], ["population", 1], ["traits", []]]))
            .is_err()
    );
    let card = |json: Value| serde_json::from_value::<Card>(json).is_ok();
    assert!(card(json!([-8, "carnivore"])) && !card(json!([4, "horns"])) && !card(json!([-128, "horns"])));
}

#[test]
fn a_replay_numbers_the_species_and_cards_that_actions_refer_to() {
    let species = vec![Species::NEW, species(2, 3, &[Trait::Horns])];
    let event = Event::Holds(Seat::new(0), Start { species, hand: Card::DECK[..2].to_vec(), ..Start::default() });
    assert_eq!(
        Evolution::narrate(&event, &["ada".into()]).unwrap(),
        "ada has species (0) population 1; (1) population 2, body 3, horns. Cards: (0) ambush -3; (1) ambush -2."
    );
}
