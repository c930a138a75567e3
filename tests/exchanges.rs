//! The JSON lines of real games, held against `referee schema` and each game's page.

use crate::network::{Caller, Server};
use crate::support::*;
use itertools::Itertools;
use serde_json::{Value, json};
use std::process::Command;

/// Every line to and from a player that takes the first legal action, in game 1 of seed 1.
fn exchange(game: &str) -> Vec<Value> {
    let scratch = Scratch::new();
    let server = Server::with_seat(&scratch, game, 1, &format!("answer_time = '100s'{}", small_table(game)));
    let lines = Caller::sign_up(&server).play();
    assert_eq!(server.results()["faults"], json!([]));
    lines
}

/// A value's JSON, with `legal` and other long lists cut short.
fn shortened(value: &Value) -> String {
    let list = |items: &[Value], longest: usize| {
        let shown = if items.len() > longest { &items[..2] } else { items };
        format!("[{}{}]", shown.iter().map(shortened).join(","), if items.len() > longest { ",…" } else { "" })
    };
    let field = |(key, value): (&String, &Value)| match value.as_array().filter(|_| key == "legal") {
        Some(actions) => format!("\"{key}\":{}", list(actions, 2)),
        None => format!("\"{key}\":{}", shortened(value)),
    };
    match value {
        Value::Array(items) => list(items, 6),
        Value::Object(fields) => format!("{{{}}}", fields.iter().map(field).join(",")),
        other => other.to_string(),
    }
}

#[test]
fn each_games_page_shows_a_real_exchange() {
    let stale = GAMES.into_iter().filter_map(|game| {
        let lines = exchange(game);
        let answer = lines.iter().position(|line| line["type"] == "act").unwrap() + 1;
        let shown = lines[..answer + 2].iter().enumerate().map(|(index, line)| {
            if index == answer { format!("> {line}\n") } else { format!("< {}\n", shortened(line)) }
        });
        let block = format!("```text\n{}```", shown.collect::<String>());
        let page = std::fs::read_to_string(checkout().join(format!("docs/games/{game}.md"))).unwrap();
        (!page.contains(&block)).then(|| format!("docs/games/{game}.md should show:\n{block}\n"))
    });
    let stale: String = stale.collect();
    assert!(stale.is_empty(), "{stale}");
}

#[test]
#[ignore = "needs Python with jsonschema"]
fn the_schema_accepts_every_line_of_a_game_and_not_a_wrong_one() {
    let check = "import json, sys, jsonschema
schema, lines = json.load(sys.stdin)
jsonschema.Draft202012Validator.check_schema(schema)
validator = jsonschema.Draft202012Validator(schema)
for line in lines:
    if isinstance(line, dict) and 'legal' in line: del line['legal'][3:]
    validator.validate(line)
assert not validator.is_valid({'type': 'event', 'event': 'nonsense'})";
    for game in GAMES {
        let schema = finished(referee().args(["schema", game])).expect_code(0).json();
        let input = json!([schema, exchange(game)]).to_string();
        finished_with_input(Command::new("python3").args(["-c", check]), input).expect_code(0);
    }
}

#[test]
fn the_schema_of_an_unknown_game_is_an_error() {
    finished(referee().args(["schema", "sushi"])).expect_error(&["Did you mean `sushigo`?"]);
}
