//! The compact and JSON forms of the messages.

use super::{cards, deal, random_turn, tables_and_seeds};
use crate::sushigo::{Card, Cards, Event, Play};
use player_abi::{Game, Message, Rng, Seat};
use std::fmt::Debug;

fn assert_survives<M: Message + PartialEq + Debug>(message: &M) {
    let mut bytes = Vec::new();
    message.encode(&mut bytes);
    for cut in 0..bytes.len() {
        assert_eq!(M::decode(&mut &bytes[..cut]), None, "{message:?} cut to {cut} bytes");
    }
    bytes.push(0xAB);
    let mut input = &bytes[..];
    assert_eq!((M::decode(&mut input).as_ref(), input), (Some(message), &[0xAB][..]));
}

fn assert_survives_json<M: Message + PartialEq + Debug>(message: &M) {
    assert_eq!(&serde_json::from_str::<M>(&serde_json::to_string(message).unwrap()).unwrap(), message);
}

#[test]
fn every_message_of_a_game_survives_both_encodings() {
    for (players, seed) in tables_and_seeds(5) {
        let (mut game, mut rng, mut events) = (deal(players, seed), Rng::new(seed), Vec::new());
        game.eject(Seat::new(rng.below(players)), &mut events);
        while let Some(seat) = game.to_act().first() {
            assert_survives(&game.prompt(seat));
            assert_survives_json(&game.prompt(seat));
            for (_, play) in random_turn(&mut game, &mut rng, &mut events) {
                assert_survives(&play);
                assert_survives_json(&play);
            }
        }
        for (_, event) in &events {
            assert_survives(event);
            assert_survives_json(event);
        }
    }
}

#[test]
fn only_the_bytes_of_real_picks_decode() {
    let plays: Vec<Play> = (0..=u8::MAX).filter_map(|byte| Play::decode(&mut &[byte][..])).collect();
    assert_eq!(plays.len(), 12 + 12 * 12);
    plays.iter().for_each(assert_survives);
}

#[test]
fn a_hand_decodes_only_from_ten_or_fewer_known_cards_without_gaps() {
    let mut rng = Rng::new(1);
    for _ in 0..20_000 {
        let mut codes: Vec<u64> = (0..rng.below(17)).map(|_| rng.below(16) as u64).collect();
        let bytes = codes.iter().rev().fold(0, |bits, code| bits << 4 | code).to_le_bytes();
        while codes.pop_if(|code| *code == 0).is_some() {}
        let list: Option<Vec<Card>> =
            codes.iter().map(|&code| Card::ALL.get((code as usize).checked_sub(1)?).copied()).collect();
        let expected = list.filter(|list| list.len() <= 10).map(|list| cards(&list));
        assert_eq!(Cards::decode(&mut &bytes[..]), expected, "{codes:?}");
    }
}

#[test]
fn any_bytes_give_a_sound_event_or_none() {
    let mut rng = Rng::new(1);
    let mut decoded = 0;
    for _ in 0..20_000 {
        let limit = *rng.choose(&[5, 16, 256]);
        let bytes: Vec<u8> = (0..rng.below(16)).map(|_| rng.below(limit) as u8).collect();
        if let Some(event) = Event::decode(&mut &bytes[..]) {
            assert_survives(&event);
            decoded += 1;
        }
    }
    assert!(decoded > 1000);
}

#[test]
fn a_json_pick_is_a_list_of_one_or_two_cards() {
    let read = |text| serde_json::from_str::<Play>(text).ok();
    assert_eq!(read(r#"["maki2"]"#), Some(Play::One(Card::Maki2)));
    assert_eq!(read(r#"["wasabi", "squid"]"#), Some(Play::Two(Card::Wasabi, Card::Squid)));
    for wrong in ["[]", r#"["egg", "egg", "egg"]"#, r#"["tofu"]"#, r#""egg""#, "null"] {
        assert_eq!(read(wrong), None, "{wrong}");
    }
}
