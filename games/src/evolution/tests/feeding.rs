//! Eating, the queue, and the end of a turn.

use super::FeedingChoice::{Attack, Fat, Pass, Vegetarian};
use super::Trait::*;
use super::*;

#[test]
fn cooperation_passes_on_a_whole_feeding_for_each_token() {
    let row = [species(7, 0, &[Foraging, Cooperation]), species(7, 0, &[Foraging, Cooperation]), species(7, 0, &[])];
    for (hole, eaten) in [(20, [2, 4, 4]), (7, [2, 3, 2]), (1, [1, 0, 0])] {
        let mut table = table(hole, &[&row]);
        table.feed(0, Vegetarian { species: 0 }).unwrap();
        assert_eq!(food(&table), [eaten]);
    }
}

#[test]
fn fertile_comes_before_long_neck_and_fat_after_it() {
    let eater = Species { fat: 3, ..species(2, 3, &[FatTissue, LongNeck, Fertile]) };
    for (hole, fat) in [(1, 1), (0, 0)] {
        let mut table = table(hole, &[&[eater, species(7, 0, &[Fertile])]]);
        table.begin_feeding();
        assert_eq!(
            table.players[0].species,
            [Species { population: 3, food: 3, fat, ..eater }, species(7, 0, &[Fertile])]
        );
    }
}

#[test]
fn a_lone_option_is_carried_out_without_asking() {
    let mut table = table(4, &[&[species(2, 0, &[])], &[fed(1, species(1, 5, &[FatTissue]))]]);
    assert_eq!(table.next_to_feed(), None);
    assert_eq!((food(&table), table.players[1].species[0].fat), (vec![vec![1], vec![1]], 3));
}

#[test]
fn passing_is_legal_and_ends_a_players_feeding() {
    let mut table = table(5, &[&[Species::NEW; 2], &[species(3, 0, &[])]]);
    assert_eq!(table.next_to_feed(), Some(0));
    table.feed(0, Pass).unwrap();
    assert_eq!(table.next_to_feed(), None);
    assert_eq!(food(&table), [vec![0, 0], vec![3]]);
}

#[test]
fn a_player_without_an_option_stays_out_when_one_opens_up() {
    // The herd is too large for the first carnivore until the second has attacked it.
    let (small, large) = (species(2, 0, &[Carnivore, Climbing]), fed(2, species(3, 0, &[Carnivore, Herding])));
    let mut table = table(9, &[&[small], &[large], &[fed(2, species(2, 0, &[Herding]))]]);
    assert_eq!(table.next_to_feed(), None);
    assert_eq!(table.options(0).collect::<Vec<_>>(), [Attack { species: 0, owner: 1, defender: 0 }]);
    assert_eq!(food(&table), [[0], [3], [1]]);
}

#[test]
fn an_illegal_feeding_is_refused_with_its_cause() {
    let own = [fed(1, Species::NEW), species(1, 2, &[FatTissue]), species(1, 0, &[Carnivore])];
    let mut table = table(1, &[&own, &[species(1, 0, &[Climbing])]]);
    for (choice, cause) in [
        (Vegetarian { species: 3 }, "there is no species 3"),
        (Vegetarian { species: 0 }, "species 0 is not hungry"),
        (Vegetarian { species: 2 }, "species 2 is a carnivore"),
        (Fat { species: 2, tokens: 1 }, "species 2 has no fat-tissue"),
        (Fat { species: 1, tokens: 0 }, "at least 1 token"),
        (Fat { species: 1, tokens: 258 }, "species 1 has room for only 2"),
        (Attack { species: 1, owner: 0, defender: 0 }, "species 1 is no carnivore"),
        (Attack { species: 2, owner: 1, defender: 0 }, "there is no opponent 1"),
        (Attack { species: 2, owner: 0, defender: 1 }, "opponent 0 has no species 1"),
        (Attack { species: 2, owner: 0, defender: 0 }, "that species is protected by climbing"),
    ] {
        let reason = table.feed(0, choice).unwrap_err().to_string();
        assert!(reason.starts_with(cause), "{reason}");
    }
    assert_eq!(table.feed(0, Fat { species: 1, tokens: 2 }), Ok(()), "more than the watering hole holds");
}

#[test]
fn each_starved_species_puts_two_cards_at_the_front_of_the_hand() {
    let survivor = Species { fat: 1, ..species(2, 1, &[FatTissue]) };
    let mut table = table(3, &[&[Species::NEW, Species::NEW, Species { food: 2, population: 5, ..survivor }]]);
    table.deck.truncate(3);
    table.end_turn();
    let player = &table.players[0];
    assert_eq!((&player.species, player.bag, table.hole), (&vec![survivor], 2, 3));
    assert_eq!(player.hand, [2, 0, 1].map(|index| Card::DECK[index]));
}
