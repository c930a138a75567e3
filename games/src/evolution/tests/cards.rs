//! The deck, the deal, card actions and the score.

use super::Trait::*;
use super::*;
use serde_json::json;

/// The row after an action, or why it is refused.
fn play(row: &[Species], hand: &[Trait], action: Value) -> Result<Row, String> {
    let mut table = table(0, &[row]);
    table.players[0].hand = hand.iter().map(|&kind| Card::new(0, kind).unwrap()).collect();
    let before = table.clone();
    let result = table.play_cards(0, &parse(action));
    assert_eq!(result.is_err(), table == before);
    result.map(|()| table.players.remove(0).species).map_err(|reason| reason.to_string())
}

#[test]
fn the_deck_has_each_card_once_in_the_order_of_names() {
    assert!(Card::DECK.map(|card| (card.kind().to_string(), card.food())).is_sorted_by(|a, b| a < b));
    assert_eq!(Card::DECK.iter().filter(|card| card.kind() == Carnivore).count(), 17);
    assert_eq!(
        (Card::DECK[0].to_string(), Card::DECK[121].to_string()),
        ("ambush -3".into(), "warning-call +3".into())
    );
}

#[test]
fn a_player_without_species_needs_four_cards_for_another_turn() {
    let mut table = table(0, &[&[], &[Species::NEW], &[Species::NEW; 2]]);
    table.deck.truncate(4 + 4 + 5);
    assert!(table.can_deal());
    table.deck.pop();
    assert!(!table.can_deal());
}

#[test]
fn a_score_counts_the_bag_populations_and_traits() {
    let row = vec![species(5, 7, &[Horns, Herding]), Species { fat: 2, ..species(3, 2, &[FatTissue]) }];
    assert_eq!(PlayerState::new(row, Card::DECK.into(), 10).score(), 10 + 5 + 3 + 2 + 1);
}

#[test]
fn the_watering_hole_stops_at_zero_after_each_food_card() {
    let mut table = table(1, &[&[], &[]]);
    for (player, value) in [-3, 2].into_iter().enumerate() {
        table.players[player].hand = vec![Card::new(value, Horns).unwrap()];
        table.play_cards(player, &Action4::new(0)).unwrap();
    }
    assert_eq!(table.hole, 2);
}

#[test]
fn replacing_fat_tissue_discards_the_fat_for_good() {
    let row = [Species { fat: 2, ..species(1, 2, &[FatTissue, Climbing]) }];
    let hand = [Ambush, Horns, FatTissue];
    let fat = |replacements: Value| play(&row, &hand, json!([0, [], [], [], replacements])).unwrap()[0].fat;
    assert_eq!(fat(json!([[0, 0, 1]])), 0);
    assert_eq!(fat(json!([[0, 0, 1], [0, 0, 2]])), 0);
    assert_eq!(fat(json!([[0, 0, 2]])), 0);
    assert_eq!(fat(json!([[0, 1, 1]])), 2);
}

#[test]
fn a_new_species_can_reach_body_seven_at_once() {
    let grown = |body: usize| {
        let bodies: Vec<_> = (2..2 + body).map(|card| [0, card]).collect();
        play(&[], &[Horns; 10], json!([0, [], bodies, [[1]], []]))
    };
    assert_eq!(grown(7), Ok(vec![species(1, 7, &[])]));
    assert_eq!(grown(8), Err("the body of species 0 would be above 7".into()));
}

#[test]
fn replacements_are_checked_one_after_another() {
    let (row, hand) = ([species(1, 0, &[Horns, Herding])], [Ambush, Climbing, Horns, Climbing]);
    let replace = |replacements: Value| play(&row, &hand, json!([0, [], [], [], replacements]));
    assert_eq!(replace(json!([[0, 0, 1], [0, 1, 2]])), Ok(vec![species(1, 0, &[Climbing, Horns])]));
    assert_eq!(replace(json!([[0, 1, 2], [0, 0, 1]])), Err("species 0 would have horns twice".into()));
    assert_eq!(replace(json!([[0, 0, 1], [0, 1, 3]])), Err("species 0 would have climbing twice".into()));
}

#[test]
fn an_illegal_action_is_refused_with_its_cause() {
    let (row, hand) = ([species(7, 0, &[Horns])], [Ambush, Horns, Climbing, Climbing, Fertile, Herding]);
    for (action, cause) in [
        (json!([6, [], [], [], []]), "there is no card 6"),
        (json!([0, [], [[0, 0]], [], []]), "card 0 is used twice"),
        (json!([0, [], [], [[1, 1]], []]), "card 1 is used twice"),
        (json!([0, [[0, 1]], [], [], []]), "the population of species 0 would be above 7"),
        (json!([0, [[2, 1]], [], [[2]], []]), "there is no species 2"),
        (json!([0, [], [], [[1, 2, 3]], []]), "a new species would have climbing twice"),
        (json!([0, [], [], [[1, 2, 3, 4, 5]], []]), "a species can have at most 3 traits"),
        (json!([0, [], [], [], [[0, 1, 2]]]), "species 0 has no trait 1"),
        (json!([0, [], [], [], [[0, u64::MAX, 2]]]), "species 0 has no trait 1844"),
    ] {
        let reason = play(&row, &hand, action).unwrap_err();
        assert!(reason.starts_with(cause), "{reason}");
    }
}
