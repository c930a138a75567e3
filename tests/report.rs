//! `referee report --format html`: what the page holds, and what it keeps out.

use crate::animals::*;
use crate::support::*;
use serde_json::{Value, json};

/// The results file of a run.
struct Run(Scratch);

impl Run {
    fn of(scratch: Scratch, config: &str) -> Run {
        finished(scratch.command(config, &["--out"]).arg(scratch.path("results.db"))).expect_code(0);
        Run(scratch)
    }

    fn among_builtins(settings: &str, players: usize) -> Run {
        Run::of(
            Scratch::new(),
            &format!("game = 'sushigo'\nseed = 918273645\n{settings}{}", builtins("random", players)),
        )
    }

    fn report(&self, flags: &[&str]) -> Ran {
        finished(referee().arg("report").arg(self.0.path("results.db")).args(flags))
    }

    fn page(&self, flags: &[&str]) -> String {
        self.report(&[&["--format", "html"], flags].concat()).expect_code(0).stdout
    }
}

fn data(page: &str) -> Value {
    serde_json::from_str(page.split_once(r#"id="data">"#).unwrap().1.split_once("</script>").unwrap().0).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn replay_count(page: &str) -> usize {
    data(page)["replays"].as_object().unwrap().len()
}

#[test]
fn the_page_needs_no_other_file_and_keeps_the_seed_and_paths_private() {
    let run = Run::among_builtins("games = 8", 4);
    let page = run.page(&[]);
    assert!(page.starts_with("<!doctype html>") && page.contains("default-src 'none'"));
    for absent in ["http://", "https://", " src=", "@import", "url(", "918273645", "match.toml"] {
        assert!(!page.contains(absent), "{absent}");
    }
    assert_eq!(page.matches("href=").count(), page.matches("href=\"data:").count());
    assert_eq!(page, run.page(&[]));
}

#[test]
fn figures_and_chosen_games_agree_with_each_games_scores() {
    let run = Run::among_builtins("games = 60", 4);
    let (data, results) = (data(&run.page(&[])), run.report(&["--format", "json", "--each-game"]).json());
    let games = list(&results["each_game"]);
    let scores = |game: &Value| list(&game["scores"]).iter().map(|score| score.as_i64().unwrap()).collect::<Vec<_>>();
    let numbered = |number: &Value| {
        assert!(data["replays"][number.to_string()].is_string(), "game {number} has no replay");
        &games[number.as_u64().unwrap() as usize - 1]
    };

    for (player, rank) in list(&data["players"]).iter().zip(list(&results["ranking"])) {
        rank.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&player[key], value));
        let seat = |game: &Value| list(&game["players"]).iter().position(|name| *name == rank["name"]).unwrap();
        let mut own: Vec<i64> = games.iter().map(|game| scores(game)[seat(game)]).collect();
        own.sort();
        assert_eq!(player["scores"]["quartiles"], json!([own[0], own[14], own[29], own[44], own[59]]));
        assert_eq!(list(&player["scores"]["counts"]).iter().flat_map(Value::as_u64).sum::<u64>(), 60);
        let deficit = |game: &Value| scores(game).iter().max().unwrap() - scores(game)[seat(game)];
        assert_eq!(Some(deficit(numbered(&player["worst_loss"]))), games.iter().map(deficit).max());
    }

    let lead = |game: &Value| {
        let mut scores = scores(game);
        scores.sort();
        scores[3] - scores[2]
    };
    assert_eq!(Some(lead(numbered(&data["closest"][0]))), games.iter().map(lead).min());

    assert_eq!(list(&data["seats"]).len(), 4);
    for (seat, result) in list(&data["seats"]).iter().enumerate() {
        let winners = |game: &Value| list(&game["places"]).iter().filter(|&place| place == 1).count() as f64;
        let wins: f64 = games.iter().filter(|game| game["places"][seat] == 1).map(|game| 1.0 / winners(game)).sum();
        assert!((result["win_rate"].as_f64().unwrap() - wins / 60.0).abs() < 1e-9, "{result}");
    }

    let place = |game: &Value, player: usize| {
        let seat = list(&game["players"]).iter().position(|name| *name == data["players"][player]["name"]).unwrap();
        game["places"][seat].as_i64().unwrap()
    };
    let count = |sign| games.iter().filter(|game| (place(game, 0) - place(game, 1)).signum() == sign).count();
    assert_eq!(data["head_to_head"]["pairs"][0], json!([0, 1, count(-1), count(0), count(1)]));
}

#[test]
fn names_and_messages_stay_text_and_a_first_fault_has_its_replay() {
    let (scratch, markup) = (Scratch::new(), "</script></noscript><!--<img onerror=\"x\">&amp;");
    let players = animal(&scratch, "bad", "panic", "end_round", markup) + &builtins("random", 1);
    let config = format!("game = 'sushigo'\ngames = 3\n{players}name = '{markup}'");
    let page = Run::of(scratch, &config).page(&[]);
    assert!(!page.contains("<img") && !page.contains("<!--"));
    assert!(page.contains("&lt;img onerror=&quot;x&quot;&gt;&amp;amp;"));
    let data = data(&page);
    assert_eq!(data["players"][0]["name"], markup);
    assert!(data["faults"][0]["detail"].as_str().unwrap().contains(markup));
    assert_eq!((&data["faults"][0]["first_game"], &data["closest"]), (&json!(1), &json!([])));
    assert!(data["replays"]["1"].is_string());
}

#[test]
fn replays_give_way_to_the_size_limit() {
    let run = Run::among_builtins("games = 30", 4);
    let whole = run.page(&[]);
    let limit = whole.len() - 1;
    let smaller = run.report(&["--format", "html", "--max-size", &limit.to_string()]).expect_code(0);
    assert!(smaller.stdout.len() <= limit && smaller.stderr.contains("--max-size"));
    assert_eq!(replay_count(&smaller.stdout), replay_count(&whole) - 1);
    let refused = run.report(&["--format", "html", "--max-size", "10kB"]).expect_error(&["without replays", "10,000"]);
    assert_eq!(refused.stdout, "");
}

#[test]
fn two_hundred_entrants_fit_in_half_a_megabyte() {
    let run = Run::among_builtins("games = 400\n[tournament]\nformat = 'balanced'\nseats = 4", 200);
    let page = run.page(&["--max-size", "500kB"]);
    assert!(page.len() <= 500_000 && replay_count(&page) >= 3);
    assert_eq!(list(&data(&page)["players"]).len(), 200);
}

#[test]
fn a_knockout_has_its_bracket() {
    let run = Run::among_builtins("games = 2\n[tournament]\nformat = 'knockout'\nseats = 2", 5);
    let bracket = &data(&run.page(&[]))["bracket"];
    assert_eq!(list(&bracket["rounds"]).len(), 3);
    assert_eq!(*bracket, run.report(&["--format", "json"]).json()["bracket"]);
}

#[test]
fn each_game_is_refused_for_a_page() {
    Run::among_builtins("games = 1", 2).report(&["--format", "html", "--each-game"]).expect_error(&["--format csv"]);
}
