//! Who can be attacked, and what an attack does.

use super::Trait::*;
use super::*;

const FIRST_ON_FIRST: FeedingChoice = FeedingChoice::Attack { species: 0, owner: 0, defender: 0 };

#[test]
fn symbiosis_protects_beside_a_larger_right_neighbour() {
    let (hunter, prey) = (species(1, 0, &[Carnivore]), species(1, 3, &[Symbiosis]));
    assert_eq!(hunter.stopped_by(&[prey, species(1, 4, &[])], 0), Some(Symbiosis));
    assert!(hunter.can_attack(&[prey, species(1, 3, &[])], 0));
    assert!(hunter.can_attack(&[species(1, 7, &[]), prey], 1));
}

#[test]
fn a_hard_shell_yields_to_an_attacker_larger_by_four() {
    let prey = [species(1, 2, &[HardShell])];
    assert!(species(1, 6, &[Carnivore]).can_attack(&prey, 0));
    assert!(!species(7, 5, &[Carnivore]).can_attack(&prey, 0));
    assert!(species(3, 3, &[Carnivore, PackHunting]).can_attack(&prey, 0));
    assert!(!species(2, 3, &[Carnivore, PackHunting]).can_attack(&prey, 0));
}

#[test]
fn an_attackers_own_hard_shell_neither_helps_nor_hinders() {
    let prey = [species(1, 2, &[HardShell])];
    assert!(!species(1, 5, &[Carnivore, HardShell]).can_attack(&prey, 0));
    assert!(species(6, 0, &[Carnivore, HardShell, PackHunting]).can_attack(&prey, 0));
}

#[test]
fn herding_compares_plain_populations() {
    assert!(!species(3, 7, &[Carnivore, PackHunting]).can_attack(&[species(3, 0, &[Herding])], 0));
    assert!(species(4, 0, &[Carnivore]).can_attack(&[species(3, 7, &[Herding, PackHunting])], 0));
}

#[test]
fn a_warning_call_covers_its_neighbours_except_from_an_ambush() {
    let row = [Species::NEW, species(1, 0, &[WarningCall]), Species::NEW, Species::NEW];
    let open = |hunter: Species| [0, 1, 2, 3, 4].map(|defender| hunter.can_attack(&row, defender));
    assert_eq!(open(species(1, 0, &[Carnivore])), [false, true, false, true, false]);
    assert_eq!(open(species(1, 0, &[Carnivore, Ambush])), [true, true, true, true, false]);
    assert_eq!(open(species(1, 0, &[Ambush])), [false; 5]);
}

#[test]
fn burrowers_are_safe_when_fed_and_climbers_from_those_that_cannot_climb() {
    let (hunter, burrower) = (species(1, 0, &[Carnivore]), species(2, 0, &[Burrowing]));
    assert!(hunter.can_attack(&[fed(1, burrower)], 0));
    assert!(!hunter.can_attack(&[fed(2, burrower)], 0));
    assert!(!hunter.can_attack(&[species(1, 0, &[Climbing])], 0));
    assert!(species(1, 0, &[Carnivore, Climbing]).can_attack(&[species(1, 0, &[Climbing])], 0));
}

#[test]
fn when_horns_kill_the_attacker_the_defender_draws_first_and_nobody_eats() {
    let mut table =
        table(5, &[&[species(1, 0, &[Carnivore])], &[species(1, 0, &[Horns])], &[species(1, 0, &[Scavenger])]]);
    table.feed(0, FIRST_ON_FIRST).unwrap();
    assert_eq!(food(&table), [vec![], vec![], vec![0]]);
    assert_eq!(table.players[1].hand, Card::DECK[..2]);
    assert_eq!(table.players[0].hand, Card::DECK[2..4]);
}

#[test]
fn scavengers_eat_from_the_attacker_round_the_table() {
    let scavenger = species(2, 0, &[Scavenger]);
    let mut table =
        table(3, &[&[scavenger], &[species(2, 0, &[Carnivore, Scavenger])], &[fed(2, scavenger), scavenger]]);
    table.feed(1, FIRST_ON_FIRST).unwrap();
    assert_eq!(food(&table), [vec![0], vec![2], vec![1, 1]]);
}

#[test]
fn silly_attacks_the_earliest_and_leftmost_of_equal_targets() {
    let (small, large) = (Species::NEW, species(2, 0, &[]));
    let table = table(1, &[&[species(1, 0, &[Carnivore])], &[small], &[small, large, large], &[large]]);
    let choice = silly::feed_next(&table.players[0].species, table.others(0));
    assert_eq!(choice, FeedingChoice::Attack { species: 0, owner: 1, defender: 1 });
}
