//! Sushi Go through the binary.

use crate::support::*;
use serde_json::json;

#[test]
#[ignore = "needs ../shared"]
fn scoring_conforms() {
    assert_conforms("sushigo", "score", "score.jsonl");
}

#[test]
fn the_score_tool_adds_rounds_and_puddings() {
    let round = json!([["wasabi", "squid", "maki1"], ["tempura", "tempura", "pudding"]]);
    let input = json!({"rounds": [round, round, round]}).to_string();
    let ran = finished_with_input(referee().args(["tool", "sushigo", "score"]), input).expect_code(0);
    assert_eq!(ran.json(), json!({"rounds": [[15, 5], [15, 5], [15, 5]], "pudding": [0, 6], "total": [45, 21]}));
}

#[test]
fn the_score_tool_names_what_is_wrong_with_its_input() {
    let tool = |input| finished_with_input(referee().args(["tool", "sushigo", "score"]), input);
    tool("{").expect_error(&["not JSON"]);
    tool(r#"{"rounds": [[["tuna"]]]}"#).expect_error(&["tuna"]);
    tool(r#"{"rounds": []}"#).expect_error(&["3 rounds"]);
}

#[test]
fn the_starter_plays_at_every_size_of_table() {
    for others in 1..=4 {
        let config = format!(
            "game = 'sushigo'\ngames = 60{}{}",
            player(&library("sushigo-random"), ""),
            builtins("random", others)
        );
        let results = Scratch::new().results(config, &["--strict"]);
        assert_eq!(row(&results, "sushigo-random")["games"], 60);
    }
}
