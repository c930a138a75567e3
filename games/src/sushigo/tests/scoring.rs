//! Points for tables, maki and puddings.

use super::cards;
use crate::sushigo::Card::{self, *};
use crate::sushigo::scoring::{self, BySeat, free_wasabi, table_points};
use player_abi::{Rng, Seat, Seats};

fn padded<T: Copy + Default>(values: &[T]) -> BySeat<T> {
    std::array::from_fn(|seat| values.get(seat).copied().unwrap_or_default())
}

#[test]
fn sets_score_by_their_size() {
    let points = |card| (0..=7).map(|count| table_points(cards(&vec![card; count]))).collect::<Vec<_>>();
    assert_eq!(points(Tempura), [0, 0, 5, 5, 10, 10, 15, 15]);
    assert_eq!(points(Sashimi), [0, 0, 0, 10, 10, 10, 20, 20]);
    assert_eq!(points(Dumpling), [0, 1, 3, 6, 10, 15, 15, 15]);
    for card in [Wasabi, Chopsticks, Pudding, Maki1, Maki2, Maki3] {
        assert_eq!(points(card), [0; 8]);
    }
}

#[test]
fn wasabi_triples_one_later_nigiri() {
    let cases: [(&[Card], i32, usize); 7] = [
        (&[Egg, Salmon, Squid], 6, 0),
        (&[Wasabi, Squid], 9, 0),
        (&[Squid, Wasabi], 3, 1),
        (&[Wasabi, Squid, Egg], 10, 0),
        (&[Wasabi, Egg, Squid], 6, 0),
        (&[Wasabi, Wasabi, Salmon], 6, 1),
        (&[Wasabi, Wasabi, Egg, Tempura, Squid, Salmon], 14, 0),
    ];
    for (table, points, free) in cases {
        assert_eq!((table_points(cards(table)), free_wasabi(cards(table))), (points, free), "{table:?}");
    }
}

#[test]
fn a_table_scores_the_sum_of_what_each_card_added() {
    let mut rng = Rng::new(1);
    for _ in 0..5000 {
        let table: Vec<Card> = (0..rng.below(11)).map(|_| *rng.choose(&Card::ALL)).collect();
        let (mut wasabi, mut expected) = (0, 0);
        for (index, &card) in table.iter().enumerate() {
            let copy = table[..=index].iter().filter(|&&other| other == card).count() as i32;
            wasabi += i32::from(card == Wasabi);
            expected += match card {
                Tempura if copy % 2 == 0 => 5,
                Sashimi if copy % 3 == 0 => 10,
                Dumpling if copy <= 5 => copy,
                Egg | Salmon | Squid if wasabi > 0 => {
                    wasabi -= 1;
                    3 * i32::from(card.nigiri_points())
                }
                _ => card.nigiri_points().into(),
            };
        }
        assert_eq!(table_points(cards(&table)), expected, "{table:?}");
    }
}

#[test]
fn maki_places_are_shared_and_rounded_down() {
    let cases: [(&[u8], &[i32]); 11] = [
        (&[6, 2, 2, 1], &[6, 1, 1, 0]),
        (&[4, 4, 3, 0], &[3, 3, 0, 0]),
        (&[4, 0, 0, 0], &[6, 0, 0, 0]),
        (&[0, 0, 0], &[0, 0, 0]),
        (&[1, 5], &[3, 6]),
        (&[2, 2, 2, 1], &[2, 2, 2, 0]),
        (&[2, 2, 2, 2], &[1, 1, 1, 1]),
        (&[2, 2, 2, 2, 2], &[1, 1, 1, 1, 1]),
        (&[3, 1, 1, 1], &[6, 1, 1, 1]),
        (&[1, 1, 1, 1, 3], &[0, 0, 0, 0, 6]),
        (&[1, 2, 3, 4, 5], &[0, 0, 0, 3, 6]),
    ];
    for (rolls, points) in cases {
        assert_eq!(scoring::maki_points(padded(rolls)), padded(points), "{rolls:?}");
    }
}

#[test]
fn a_round_adds_maki_to_each_table() {
    let tables = [cards(&[Maki1, Maki2, Maki3, Egg]), cards(&[Maki3, Tempura, Tempura]), cards(&[Pudding])];
    assert_eq!(tables.map(scoring::rolls), [6, 3, 0]);
    assert_eq!(scoring::round_points(&padded(&tables)), padded(&[7, 8, 0]));
}

#[test]
fn puddings_are_shared_and_rounded_toward_zero() {
    let cases: [(&[u8], &[i32]); 8] = [
        (&[3, 2, 1, 1], &[6, 0, -3, -3]),
        (&[2, 0, 0, 0, 0], &[6, -1, -1, -1, -1]),
        (&[1, 0], &[6, 0]),
        (&[2, 2], &[0, 0]),
        (&[0, 0, 0, 0], &[0, 0, 0, 0]),
        (&[2, 2, 2, 2, 1], &[1, 1, 1, 1, -6]),
        (&[2, 2, 2, 0, 0], &[2, 2, 2, -3, -3]),
        (&[3, 3, 0, 0, 0], &[3, 3, -2, -2, -2]),
    ];
    for (counts, points) in cases {
        let players = counts.len();
        assert_eq!(scoring::pudding_points(padded(counts), Seats::all(players), players), padded(points), "{counts:?}");
    }
}

#[test]
fn two_left_of_three_still_lose_for_the_fewest_puddings() {
    let playing = Seats::all(3).without(Seat::new(1));
    assert_eq!(scoring::pudding_points(padded(&[2, 0, 1]), playing, 3), padded(&[6, 0, -6]));
}
