//! Configs as people really write them, right and wrong.

use crate::support::*;

const CLEAN: &str = "game = \"sushigo\"\ngames = 20\nseed = 1\n\n[[players]]\nbuiltin = \"random\"\ncount = 3\n";

#[test]
fn a_config_saved_another_way_gives_the_clean_result() {
    let scratch = Scratch::new();
    let expected = scratch.results(CLEAN, &[]);
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace("sushigo", "SushiGo").replace("random", "RANDOM"),
    ];
    for saved in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(scratch.results(saved, &[]), expected);
    }
}

#[test]
fn spaces_and_any_script_work_in_names_and_paths() {
    let scratch = Scratch::new();
    scratch.write("команда [1] 寿司/the player.so", std::fs::read(library("sushigo-random")).unwrap());
    let config = format!("{CLEAN}[[players]]\npath = 'команда [1] 寿司/the player.so'\nname = 'Zoë 李 مرحبا'");
    assert_eq!(row(&scratch.results(config, &[]), "Zoë 李 مرحبا")["games"], 20);
}

#[test]
fn equal_names_are_made_unique_in_order() {
    let players =
        ["Bob", "Bob", "Bob#2"].map(|name| format!("[[players]]\nbuiltin = 'random'\nname = '{name}'\n")).concat();
    let results = Scratch::new().results(format!("game = 'sushigo'\ngames = 1\n{players}"), &[]);
    ["Bob", "Bob#2", "Bob#2#2"].iter().for_each(|name| assert_eq!(row(&results, name)["games"], 1));
}

#[test]
fn a_wrong_config_names_the_line_the_cause_and_the_nearest_word() {
    let long_name = format!("name = '{}'", "x".repeat(65));
    for (from, to, words) in [
        ("games =", "gmaes =", ["line 2", "unknown key `gmaes`", "Did you mean `games`?"]),
        ("sushigo", "sushi", ["line 1", "no game called `sushi`", "Did you mean `sushigo`?"]),
        ("random", "gredy", ["line 6", "no built-in player", "Did you mean `greedy`?"]),
        ("count", "cuont", ["line 7", "unknown key", "Did you mean `count`?"]),
        ("\n\n", "\n[limits]\nmemroy = '1GiB'\n", ["line 5", "memroy", "Did you mean `memory`?"]),
        ("\n\n", "\n[limits]\ntime = 1\n", ["line 5", "time = 1", "with its unit"]),
        ("\n\n", "\n[limits]\nconfinement = 'require'\n", ["line 5", "unknown value", "Did you mean `required`?"]),
        ("\n\n", "\n[options]\nspeed = 1\n", ["line 5", "unknown key", "speed"]),
        ("games = 20", "games = 0", ["line 2", "`games`", "from 1"]),
        ("games = 20", "games = 'many'", ["line 2", "many", "a whole number"]),
        ("games = 20", "series = 0", ["line 2", "`series`", "\"all\""]),
        ("seed = 1", "seed = -1", ["line 3", "seed", "from 0"]),
        ("count = 3", "count = 1", ["line 5", "2 to 5 players", "has 1"]),
        ("count = 3", "count = 99999999999", ["line 7", "too many players", "2,000"]),
        ("count = 3", &long_name, ["line 7", "at most 64", "has 65"]),
        ("builtin = \"random\"", "path = 'nowhere'", ["line 6", "nowhere", "relative to the config"]),
        ("builtin = \"random\"", "path = 'nowhere/*'", ["line 6", "nowhere/*", "no player matches"]),
        ("builtin = \"random\"", "", ["line 5", "exactly one of", "`path`"]),
        ("game = \"sushigo\"", "", ["line 1", "`game`", "missing"]),
        ("\"sushigo\"", "\"sushigo", ["line 1", "game = \"sushigo", "match.toml"]),
    ] {
        Scratch::new().run(CLEAN.replacen(from, to, 1), &[]).expect_error(&words);
    }
}

#[test]
fn a_file_that_is_no_config_is_refused_with_the_reason() {
    let scratch = Scratch::new();
    scratch.run("#".repeat((1 << 20) + 1), &[]).expect_error(&["1 MiB"]);
    scratch.run(b"game = 'sushigo'\n# caf\xe9\n", &[]).expect_error(&["line 2", "UTF-8"]);
    finished(referee().args(["run", "nowhere.toml"])).expect_error(&["cannot read nowhere.toml"]);
}

#[test]
fn a_wildcard_with_too_many_matches_is_refused_rather_than_cut_short() {
    let scratch = Scratch::new();
    (0..4002).for_each(|number| drop(scratch.write(&format!("class/{number:04}.so"), "")));
    let config = format!("{CLEAN}[[players]]\npath = 'class/*'\nexclude = ['[0-3]*']");
    scratch.run(config, &[]).expect_error(&["line 9", "more than 4,000"]);
}
