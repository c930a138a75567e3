//! Pages: the files that `replay` writes, and the tests in `referee/web/tests` that click through them.

use crate::animals::animal;
use crate::support::*;
use std::process::Command;

#[test]
fn a_replay_is_one_file_in_which_a_players_words_are_never_markup() {
    let scratch = Scratch::new();
    let words = "</script><img src=x><!--";
    let bad = animal(&scratch, "bad", "panic", "end_round", words).replace("'bad'", &format!("'{words}'"));
    let results = scratch.path("results.db");
    let config = format!("game = 'sushigo'\ngames = 1{bad}{}", builtins("random", 1));
    scratch.run(config, &["--out", results.to_str().unwrap()]).expect_code(0);

    let replay = |format| finished(referee().arg("replay").arg(&results).args(["1", "--format", format]));
    assert!(replay("text").stdout.contains(&format!("{words} is ejected")));
    let page = replay("html").expect_code(0).stdout;
    assert!(page.starts_with("<!doctype html>") && page.contains("default-src 'none'"));
    for unwanted in ["<img", "<!--", "http://", "https://"] {
        assert!(!page.contains(unwanted), "{unwanted}");
    }
}

#[test]
#[ignore = "needs Node, Chromium, and `npm ci` in referee/web"]
fn the_pages_work_in_a_browser() {
    let mut npm = Command::new("npm");
    npm.arg("test").current_dir(checkout().join("referee/web")).env("REFEREE", env!("CARGO_BIN_EXE_referee"));
    finished(&mut npm).expect_code(0);
}
