//! Highlow through the binary.

use crate::support::*;
use serde_json::Value;

/// The results of `one` against three of `others`.
fn one_against_three(one: &str, others: &str, games: usize, shuffles: usize) -> Value {
    let players = builtins(one, 1) + &builtins(others, 3);
    let config = format!("game = 'highlow'\ngames = {games}\nseed = 1\n[options]\nshuffles = {shuffles}{players}");
    Scratch::new().results(config, &["--strict"])
}

fn breachers(results: &Value) -> impl Iterator<Item = &str> {
    results["breaches"].as_array().unwrap().iter().map(|breach| breach["player"].as_str().unwrap())
}

#[test]
fn obliging_wins_a_little_over_a_point_a_round_from_random_players() {
    let results = one_against_three("obliging", "random", 20, 100);
    let a_round = row(&results, "obliging")["mean_score"].as_f64().unwrap() / 1000.0;
    assert!((0.95..1.25).contains(&a_round), "{a_round}");
    assert!(breachers(&results).all(|name| name.starts_with("random")));
}

#[test]
fn each_higher_rung_beats_three_of_the_rung_below_without_a_breach() {
    for (upper, lower) in [("counter", "obliging"), ("reader", "counter")] {
        let results = one_against_three(upper, lower, 12, 100);
        assert!(row(&results, upper)["win_rate"].as_f64().unwrap() > 0.6, "{results:#}");
        assert_eq!(breachers(&results).count(), 0);
    }
}

#[test]
fn breaches_are_reported_for_each_player_and_row_and_are_no_faults() {
    let results = one_against_three("random", "obliging", 4, 100);
    let breaches = results["breaches"].as_array().unwrap();
    let mut rows: Vec<_> = breaches.iter().map(|breach| breach["standard"].as_str().unwrap()).collect();
    rows.sort();
    assert_eq!(rows, ["O1", "O2a", "O2b", "O2c", "O2d", "O3", "O4", "O5"]);
    assert!(breaches.iter().all(|breach| breach["first_situation"].as_str().unwrap().contains("the dealer-card was")));
    assert_eq!(row(&results, "random")["faults"], 0);
}

#[test]
fn the_starter_meets_the_obligations() {
    let players = player(&library("highlow-random"), "") + &builtins("obliging", 3);
    let results = Scratch::new().results(format!("game = 'highlow'\ngames = 4{players}"), &["--strict"]);
    assert_eq!(row(&results, "highlow-random")["games"], 4);
    assert_eq!(breachers(&results).count(), 0);
}

#[test]
fn a_match_without_shuffles_is_refused() {
    let config = format!("game = 'highlow'\ngames = 1\n[options]\nshuffles = 0{}", builtins("random", 4));
    Scratch::new().run(config, &[]).expect_error(&["from 1 to 10000 shuffles, not 0"]);
}
