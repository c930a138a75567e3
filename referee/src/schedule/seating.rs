//! Seatings in which everyone gets each seat, and each neighbour, equally often.

use player_abi::MAX_SEATS;

/// For each seat, the member who takes it in the `index`th game of these `members`.
///
/// Each circle of neighbours is played once from every seat before the next begins. The circles are
/// the rows of a Williams square of all but the last member, who closes each row into a ring. So
/// seats are even after n games, and neighbours after n(n − 1), or twice that for even n.
pub(crate) fn seating(members: usize, index: u64) -> [u8; MAX_SEATS] {
    let mut order = [0; MAX_SEATS];
    let others = members - 1;
    if others == 0 {
        return order;
    }
    let rows = if others.is_multiple_of(2) { others } else { 2 * others };
    let index = (index % (rows * members) as u64) as usize;
    let (row, rotation) = (index / members, index % members);
    for (place, member) in order[..others].iter_mut().enumerate() {
        let zigzag = if place % 2 == 1 { place.div_ceil(2) } else { others - place / 2 };
        *member = ((row + zigzag) % others) as u8;
    }
    if row >= others {
        order[..others].reverse();
    }
    order[others] = others as u8;
    order[..members].rotate_left(rotation);
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;

    #[test]
    fn everyone_gets_each_seat_and_each_neighbour_equally_often() {
        for n in 2..=MAX_SEATS {
            let orders = (0..2 * n * (n - 1)).map(|index| seating(n, index as u64)).collect_vec();
            assert!(orders.iter().all(|order| order[..n].iter().all_unique()));
            for block in orders.chunks(n) {
                assert!((0..n).all(|seat| block.iter().map(|order| order[seat]).all_unique()));
            }
            let neighbours =
                orders.iter().flat_map(|order| (0..n).map(move |seat| (order[seat], order[(seat + 1) % n]))).counts();
            assert_eq!(neighbours.len(), n * (n - 1));
            assert!(neighbours.values().all_equal());
        }
    }
}
