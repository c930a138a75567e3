//! The deck, and `Cards` beside a plain `Vec`.

use super::cards;
use crate::sushigo::{Card, Cards, Play};
use player_abi::Rng;
use std::collections::HashSet;

fn random_lists() -> impl Iterator<Item = Vec<Card>> {
    let mut rng = Rng::new(1);
    (0..3000).map(move |_| {
        // Few kinds give many copies.
        let kinds = &Card::ALL[rng.below(12)..];
        (0..rng.below(Cards::CAPACITY + 1)).map(|_| *rng.choose(kinds)).collect()
    })
}

#[test]
fn the_deck_has_the_cards_of_the_box() {
    let listed = Card::ALL.map(|card| format!("{} {card}", Card::DECK.iter().filter(|&&other| other == card).count()));
    assert_eq!(
        listed.join(", "),
        "14 tempura, 14 sashimi, 14 dumpling, 6 maki1, 12 maki2, 8 maki3, 5 egg, 10 salmon, 5 squid, 10 pudding, \
         6 wasabi, 4 chopsticks"
    );
}

#[test]
fn cards_read_as_a_vec_does() {
    for list in random_lists() {
        let packed = cards(&list);
        assert_eq!((packed.len(), packed.is_empty()), (list.len(), list.is_empty()));
        assert_eq!(packed.iter().collect::<Vec<_>>(), list);
        assert_eq!(packed.to_list()[..], list);
        for index in (0..20).chain([usize::MAX]) {
            assert_eq!(packed.get(index), list.get(index).copied());
        }
        for card in Card::ALL {
            assert_eq!(packed.contains(card), list.contains(&card));
            assert_eq!(packed.count(card), list.iter().filter(|&&other| other == card).count());
        }
    }
}

#[test]
fn cards_change_as_a_vec_does() {
    for list in random_lists() {
        for card in Card::ALL {
            let first = list.iter().position(|&other| other == card);
            let without = first.map(|index| cards(&[&list[..index], &list[index + 1..]].concat()));
            assert_eq!(cards(&list).without(card), without);
            if list.len() < Cards::CAPACITY {
                assert_eq!(cards(&list).with(card), cards(&[&list[..], &[card]].concat()));
            }
        }
    }
}

#[test]
fn legal_picks_are_the_distinct_cards_and_with_chopsticks_the_ordered_pairs() {
    for hand in random_lists().take(300) {
        let singles: HashSet<_> = hand.iter().map(|&card| Play::One(card)).collect();
        let mut all = singles.clone();
        for (i, &first) in hand.iter().enumerate() {
            all.extend((0..hand.len()).filter(|&j| j != i).map(|j| Play::Two(first, hand[j])));
        }
        for (table, expected) in [(Card::Wasabi, singles), (Card::Chopsticks, all)] {
            let legal: Vec<_> = Play::legal(cards(&hand), cards(&[table])).collect();
            assert_eq!(legal.len(), expected.len());
            assert_eq!(HashSet::from_iter(legal), expected);
        }
    }
}
