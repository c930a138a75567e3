//! Evolution through the binary.

use crate::support::*;
use serde_json::{Value, json};

fn tool(name: &str, input: impl ToString) -> Ran {
    finished_with_input(referee().args(["-v", "tool", "evolution", name]), input.to_string())
}

fn species(food: u8, body: u8, population: u8, traits: &[&str]) -> Value {
    json!([["food", food], ["body", body], ["population", population], ["traits", traits]])
}

fn owner(id: u8, row: &[Value]) -> Value {
    json!([["id", id], ["species", row], ["bag", 0]])
}

fn holder(id: u8, row: &[Value], cards: Value) -> Value {
    json!([["id", id], ["species", row], ["bag", 0], ["cards", cards]])
}

#[test]
#[ignore = "needs ../shared"]
fn the_harnesses_conform() {
    for name in ["xattack", "xfeed", "xsilly", "xstep", "xstep4"] {
        assert_conforms("evolution", name, &format!("{name}.jsonl"));
    }
}

#[test]
fn main_prints_the_courses_listings() {
    let listings: [&[(u8, u8)]; 3] =
        [&[(3, 7), (2, 7), (1, 5)], &[(2, 2), (1, 2), (4, 1), (3, 0)], &[(3, 5), (2, 5), (1, 4), (4, 3), (5, 1)]];
    for listing in listings {
        let lines = (1..).zip(listing).map(|(rank, (id, score))| format!("{rank} player id: {id} score: {score}\n"));
        let ran = finished(referee().args(["tool", "evolution", "main", &listing.len().to_string()])).expect_code(0);
        assert_eq!(ran.stdout, lines.collect::<String>());
    }
}

#[test]
fn main_takes_three_to_eight_players() {
    let main = |players: &str| finished(referee().args(["tool", "evolution", "main", players]));
    assert_eq!(main("8").expect_code(0).stdout.lines().count(), 8);
    main("2").expect_error(&["3..=8"]);
    main("9").expect_error(&["3..=8"]);
}

#[test]
fn xattack_tells_the_left_neighbour_from_the_right() {
    let (prey, large) = (species(0, 1, 1, &["symbiosis"]), species(0, 2, 1, &[]));
    let hunter = species(0, 0, 1, &["carnivore"]);
    assert_eq!(tool("xattack", json!([prey, hunter, large, false])).json(), true);
    assert_eq!(tool("xattack", json!([prey, hunter, false, large])).json(), false);
}

#[test]
fn xfeed_declines_to_attack_its_own_row() {
    let hunter = species(0, 0, 1, &["carnivore"]);
    assert_eq!(tool("xfeed", json!([owner(1, &[hunter]), 1, [owner(2, &[])]])).json(), false);
}

#[test]
fn the_answer_of_xsilly_plays_in_xstep4() {
    let hand = json!([[0, "horns"], [2, "ambush"], [3, "ambush"], [1, "foraging"], [1, "horns"], [2, "herding"]]);
    let first = holder(7, &[], hand);
    let action = tool("xsilly", json!([first, [], []])).json();
    assert_eq!(action, json!([1, [["population", 0, 5]], [["body", 0, 0]], [[2, 3]], [[0, 0, 4]]]));

    let players = json!([first, holder(8, &[], json!([[-1, "horns"]])), holder(9, &[], json!([[3, "horns"]]))]);
    let food_only = json!([0, [], [], [], []]);
    let after = tool("xstep4", json!([[players, 0, []], [action, food_only, food_only]])).json();
    assert_eq!(after, json!([[owner(7, &[species(2, 1, 2, &["horns"])]), owner(8, &[]), owner(9, &[])], 2, []]));
}

#[test]
fn xstep_feeds_only_the_first_player_and_only_once() {
    let table = |food: u8, hole: u8| {
        let hungry = [species(0, 0, 2, &[])];
        json!([[owner(1, &[species(food, 0, 2, &[])]), owner(2, &hungry), owner(3, &hungry)], hole, [[0, "horns"]]])
    };
    assert_eq!(tool("xstep", table(0, 5)).json(), table(1, 4));
    assert_eq!(tool("xstep", table(0, 0)).json(), table(0, 0));
}

#[test]
fn input_that_breaks_a_constraint_gets_no_answer() {
    let plain = [species(0, 0, 1, &[])];
    let one_card = json!([[holder(1, &plain, json!([[0, "horns"]]))], 0, []]);
    for (name, input, reason) in [
        ("xattack", json!([plain[0], plain[0], false, false]), "no carnivore"),
        ("xattack", json!([species(2, 0, 1, &[]), plain[0], false, false]), "more food than population"),
        ("xattack", json!([plain[0], plain[0], true, false]), "a species"),
        ("xfeed", json!([owner(1, &plain), 0, []]), "nonzero"),
        ("xfeed", json!([owner(1, &[]), 1, []]), "no way to feed"),
        ("xsilly", json!([owner(1, &plain), [], []]), "3 cards"),
        ("xstep", json!([[], 1, []]), "0 players"),
        ("xstep", json!([vec![owner(1, &[]); 9], 1, []]), "9 players"),
        ("xstep", json!([[owner(1, &[])], 1, [[4, "horns"]]]), "from -3 to 3"),
        ("xstep", json!({}), "expected"),
        ("xstep4", json!([one_card, []]), "one action"),
        ("xstep4", json!([one_card, [[0, [["population", 0, 0]], [], [], []]]]), "used twice"),
        ("xstep4", json!([one_card, [[0, [["body", 0, 0]], [], [], []]]]), "expected \"population\""),
    ] {
        let ran = tool(name, input).expect_code(0);
        assert!(ran.stdout.is_empty() && ran.stderr.contains(reason), "{name}, {reason}: {}{}", ran.stdout, ran.stderr);
    }
}

#[test]
fn text_that_is_not_json_is_an_error() {
    for name in ["xattack", "xfeed", "xsilly", "xstep", "xstep4"] {
        tool(name, "[1,").expect_error(&["not JSON", "line 1"]);
    }
}

#[test]
fn a_chain_of_a_thousand_species_eats_and_a_longer_one_is_refused() {
    let chain = |length: usize| json!([[owner(1, &vec![species(0, 0, 1, &["cooperation"]); length])], 1005, []]);
    assert_eq!(tool("xstep", chain(1000)).json()[1], 5);
    tool("xstep", chain(1001)).expect_error(&["at most 1000 species"]);
}

#[test]
fn the_starter_plays_at_the_smallest_and_largest_table() {
    for others in [2, 7] {
        let starter = player(&library("evolution-random"), "");
        let config = format!("game = 'evolution'\ngames = 48{starter}{}", builtins("grazer", others));
        assert_eq!(row(&Scratch::new().results(config, &["--strict"]), "evolution-random")["games"], 48);
    }
}

#[test]
fn a_match_on_the_sorted_deck_scores_as_main_does() {
    let config = format!("game = 'evolution'\ngames = 1\n[options]\ndeck = 'sorted'{}", builtins("silly", 3));
    let results = Scratch::new().results(config, &[]);
    let scores = results["ranking"].as_array().unwrap().iter().map(|row| row["mean_score"].as_f64().unwrap());
    assert_eq!(scores.sum::<f64>(), 7.0 + 7.0 + 5.0);
}
