//! Points for a round's tables, and for puddings at the end.

use super::{Card, Cards, MAX_PLAYERS};
use player_abi::{Seat, Seats};

/// A number for each seat. Entries past the last seat are 0.
pub type BySeat<T> = [T; MAX_PLAYERS];

/// The points of one table without maki, which depend on the other tables.
#[inline]
pub fn table_points(table: Cards) -> i32 {
    let sets = table.count(Card::Tempura) / 2 * 5
        + table.count(Card::Sashimi) / 3 * 10
        + [0, 1, 3, 6, 10, 15][table.count(Card::Dumpling).min(5)];
    let nigiri = table.count(Card::Egg) + 2 * table.count(Card::Salmon) + 3 * table.count(Card::Squid);
    (sets + nigiri) as i32 + if table.contains(Card::Wasabi) { dip(table).bonus } else { 0 }
}

/// The wasabi on a table that no nigiri has taken yet.
#[inline]
pub fn free_wasabi(table: Cards) -> usize {
    dip(table).free as usize
}

struct Wasabi {
    free: i32,
    bonus: i32,
}

#[inline]
fn dip(table: Cards) -> Wasabi {
    table.iter().fold(Wasabi { free: 0, bonus: 0 }, |Wasabi { free, bonus }, card| {
        let points = i32::from(card.nigiri_points());
        let dipped = i32::from((points > 0) & (free > 0));
        Wasabi { free: free - dipped + i32::from(card == Card::Wasabi), bonus: bonus + 2 * points * dipped }
    })
}

/// The maki rolls on a table.
#[inline]
pub fn rolls(table: Cards) -> u8 {
    (table.count(Card::Maki1) + 2 * table.count(Card::Maki2) + 3 * table.count(Card::Maki3)) as u8
}

/// The points for the most and second most rolls. A player without rolls takes neither place.
#[inline]
pub fn maki_points(rolls: BySeat<u8>) -> BySeat<i32> {
    let highest_below = |limit: u8| rolls.into_iter().filter(|&count| count < limit).max().unwrap_or(0);
    let holding = |count: u8| rolls.map(|own| own == count && count > 0);
    let most = highest_below(u8::MAX);
    let first = share(6, holding(most));
    let second = share(if first.contains(&6) { 3 } else { 0 }, holding(highest_below(most)));
    std::array::from_fn(|seat| first[seat] + second[seat])
}

/// The points of a round, with maki and without puddings.
#[inline]
pub fn round_points(tables: &BySeat<Cards>) -> BySeat<i32> {
    let maki = maki_points(tables.map(rolls));
    std::array::from_fn(|seat| table_points(tables[seat]) + maki[seat])
}

/// The points for the most and fewest puddings among the `playing` seats, in a game that began
/// with this many `players`.
#[inline]
pub fn pudding_points(puddings: BySeat<u8>, playing: Seats, players: usize) -> BySeat<i32> {
    let counts = playing.iter().map(|seat| puddings[seat.index()]);
    let (most, fewest) = (counts.clone().max(), counts.min());
    if most == fewest {
        return [0; MAX_PLAYERS];
    }
    let holding = |count: Option<u8>| {
        std::array::from_fn(|seat| playing.contains(Seat::new(seat)) && Some(puddings[seat]) == count)
    };
    let gain = share(6, holding(most));
    let loss = share(if players == 2 { 0 } else { 6 }, holding(fewest));
    std::array::from_fn(|seat| gain[seat] - loss[seat])
}

#[inline]
fn share(points: u8, takers: BySeat<bool>) -> BySeat<i32> {
    let each = points / takers.into_iter().map(u8::from).sum::<u8>().max(1);
    takers.map(|takes| i32::from(takes) * i32::from(each))
}
