//! Gobblet through the binary: matches, tools, and the scoring of solvers.

use crate::support::*;
use serde_json::{Value, json};
use std::ffi::OsStr;

const SMALL: &str = "--position=0,12,3";

fn tool(name: &str, input: Value) -> Ran {
    finished_with_input(referee().args(["tool", "gobblet", name]), input.to_string())
}

fn score(solver: impl AsRef<OsStr>, flags: &[&str]) -> Ran {
    finished(referee().args(["tool", "gobblet", "score"]).arg(solver).args(flags))
}

fn scorecard(solver: impl AsRef<OsStr>, flags: &[&str]) -> Value {
    score(solver, &[flags, &["--format=json"]].concat()).expect_code(0).json()
}

/// Why a solver that must earn nothing on the small sample was refused.
fn refusal(package: &str) -> String {
    let card = scorecard(library(package), &[SMALL]);
    let mark = &card["positions"][0];
    assert_eq!(
        (&card["points"], &mark["nodes"], &mark["fault"]["kind"]),
        (&json!(0.0), &Value::Null, &json!("illegal"))
    );
    mark["fault"]["detail"].as_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs ../shared"]
fn the_official_rules_conform() {
    assert_conforms("gobblet", "perft", "official.jsonl");
}

#[test]
#[ignore = "needs ../shared"]
fn the_course_rules_conform() {
    assert_conforms("gobblet", "course", "course.jsonl");
}

#[test]
fn the_tools_agree_on_the_small_sample() {
    let task = json!({"seed": 0, "random_moves": 12, "depth": 3});
    let (course, solved) = (tool("course", task.clone()).json(), tool("solve", task).json());
    assert_eq!((&course["value"], &course["plain_nodes"]), (&json!(-329), &json!(19_283)));
    assert_eq!(solved["value"], -329);
    assert_eq!(solved["nodes"], scorecard("best", &[SMALL])["positions"][0]["nodes"]);
}

#[test]
fn the_tools_name_what_is_wrong_with_their_input() {
    let start = ".,.,.,./.,.,.,./.,.,.,./.,.,.,. 444 444 w";
    assert_eq!(tool("perft", json!({"position": start, "depth": 2})).json(), json!({"perft": [48, 2160]}));
    tool("perft", json!({"position": start, "depth": 40})).expect_error(&["depth", "0 to 6"]);
    tool("perft", json!({"position": start.replacen('.', "W4", 1), "depth": 1})).expect_error(&["three pieces"]);
    tool("course", json!({"seed": 0, "random_moves": 1, "depth": 7})).expect_error(&["at most 6"]);
    tool("solve", json!({"seed": 0, "random_moves": -1, "depth": 1})).expect_error(&["random_moves", "-1"]);
    tool("solve", json!({"seed": 0})).expect_error(&["random_moves"]);
    score("best", &["--position=1,2"]).expect_error(&["three whole numbers"]);
    score("bets", &[SMALL]).expect_error(&["Did you mean `best`"]);
    score(library("gobblet-random"), &[SMALL]).expect_error(&["gobblet-solver"]);
}

#[test]
fn the_starter_plays_whole_matches() {
    let config =
        format!("game = 'gobblet'\ngames = 60{}{}", player(&library("gobblet-random"), ""), builtins("random", 1));
    assert_eq!(row(&Scratch::new().results(config, &["--strict"]), "gobblet-random")["games"], 60);
}

#[test]
fn each_opening_is_played_from_both_sides() {
    let config = format!("game = 'gobblet'\ngames = 4\nseed = 1{}{}", builtins("random", 1), builtins("greedy", 1));
    let opening = |game: &str| {
        let text = Scratch::new().run(&config, &["--only", game]).expect_code(0).stdout;
        let lines = text.lines().filter_map(|line| line.split_once("The random opening plays ")?.1.split_once(" for "));
        lines.map(|(step, side)| (step.to_owned(), side.to_owned())).unzip::<_, _, Vec<_>, Vec<_>>()
    };
    let [first, second, third] = ["1", "2", "3"].map(opening);
    assert_eq!(first.0.len(), 4);
    assert!(first.0 == second.0 && first.1 != second.1, "{first:?} {second:?}");
    assert_ne!(first.0, third.0);
}

#[test]
fn each_rung_beats_the_one_below() {
    for [lower, upper] in [["random", "greedy"], ["greedy", "careful"], ["careful", "planner"]] {
        let config = format!("game = 'gobblet'\ngames = 30\nseed = 1{}{}", builtins(lower, 1), builtins(upper, 1));
        let results = Scratch::new().results(config, &["--strict"]);
        assert!(row(&results, upper)["win_rate_ci"][0].as_f64().unwrap() > 0.5, "{results:#}");
    }
}

#[test]
fn a_tier_takes_a_count_strictly_below_its_references() {
    for (solver, points) in [("plain", 0.0), ("sorted", 2.0), ("negascout", 5.0), ("best", 8.0)] {
        assert_eq!(scorecard(solver, &["--draw=2", "--seed=1"])["points"], points, "{solver}");
    }
}

#[test]
fn the_points_are_the_mean_over_the_positions() {
    // At depth 0 every solver makes one visit, so no tier can be earned.
    let table = score("best", &[SMALL, "--position", "-1,4,0"]).expect_code(0).stdout;
    assert!(table.contains("19,283") && table.contains("plain, sorted, negascout"), "{table}");
    assert!(table.ends_with("best: 4.00 of 8 points\n"), "{table}");
}

#[test]
fn the_starter_solver_is_counted_in_its_own_process() {
    // The second log is larger than any other game's action may be.
    let card = scorecard(library("gobblet-solver"), &[SMALL, "--position=5,13,4"]);
    for mark in card["positions"].as_array().unwrap() {
        assert_eq!((&mark["value"], &mark["nodes"]), (&mark["true_value"], &mark["reference_nodes"][0]), "{mark}");
    }
}

#[test]
fn a_solver_out_of_time_loses_only_that_position() {
    let card = scorecard(library("skipping-solver"), &["--position=0,0,5", "--position=0,0,0", "--time=50ms"]);
    assert_eq!(card["positions"][0]["fault"]["kind"], "timeout");
    assert_eq!(card["positions"][1]["nodes"], 1);
}

#[test]
fn a_wrong_value_earns_nothing() {
    let detail = refusal("wrong-solver");
    assert!(!detail.contains("value -329") && detail.contains("is worth"), "{detail}");
}

#[test]
fn the_right_value_earns_nothing_if_leaves_were_skipped() {
    let detail = refusal("skipping-solver");
    assert!(detail.contains("value -329") && detail.contains("never visited"), "{detail}");
}

#[test]
fn the_right_value_earns_nothing_if_it_was_guessed() {
    let detail = refusal("guessing-solver");
    assert!(detail.contains("value -329") && detail.contains("never visited"), "{detail}");
}
