//! The champion's strength, through the program that measures it.

use std::process::Command;

#[test]
fn the_champion_beats_every_rung_without_a_series_to_learn_from() {
    let arguments = ["champion", "--games", "40", "--series", "1", "--seed", "1"];
    let ran = Command::new(env!("CARGO_BIN_EXE_sushigo-table")).args(arguments).output().unwrap();
    let table = String::from_utf8(ran.stdout).unwrap();
    let cells = table.lines().last().unwrap().split('|').skip(2);
    let rates: Vec<f64> = cells.filter_map(|cell| cell.split_whitespace().next()?.parse().ok()).collect();
    assert_eq!(rates.len(), 5, "{table}");
    assert!(rates.iter().zip([95.0, 90.0, 90.0, 70.0, 55.0]).all(|(&rate, floor)| rate >= floor), "{table}");
}
