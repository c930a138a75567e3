//! Enters the misbehaving player of `tests/zoo` in matches.

use crate::support::*;
use serde_json::Value;

/// A `[[players]]` table for an animal that performs `trick` at `moment`.
pub fn animal(scratch: &Scratch, name: &str, trick: &str, moment: &str, argument: &str) -> String {
    let orders = scratch.write(&format!("{name}/orders.txt"), format!("{trick}\n{moment}\n{argument}"));
    player(&library("zoo"), &format!("name = '{name}'\ndata = ['{}']", orders.display()))
}

/// One animal, called `bad`, beside an honest library and a built-in player.
pub struct Enclosure {
    pub scratch: Scratch,
    players: String,
}

impl Enclosure {
    pub fn new(trick: &str, moment: &str, argument: &str) -> Enclosure {
        let scratch = Scratch::new();
        let honest = player(&library("sushigo-random"), "name = 'honest'");
        let players = animal(&scratch, "bad", trick, moment, argument) + &honest + &builtins("random", 1);
        Enclosure { scratch, players }
    }

    /// `settings` holds keys and tables of a config.
    pub fn config(&self, settings: &str) -> String {
        format!("game = 'sushigo'\nseed = 7\n{settings}\n{}", self.players)
    }

    /// The results, in which nobody but the animal has a fault.
    #[track_caller]
    pub fn results(&self, settings: &str, flags: &[&str]) -> Value {
        let results = self.scratch.results(self.config(settings), flags);
        assert!(faults(&results).iter().all(|fault| fault["player"] == "bad"), "{results:#}");
        assert_eq!(results["complete"], true);
        results
    }
}

pub fn faults(results: &Value) -> &[Value] {
    results["faults"].as_array().unwrap()
}

/// The one entry under `faults`, which has this kind and these words in its detail.
#[track_caller]
pub fn only_fault<'a>(results: &'a Value, kind: &str, words: &str) -> &'a Value {
    let [fault] = faults(results) else { panic!("expected one kind of fault in {results:#}") };
    assert!(fault["kind"] == kind && fault["detail"].as_str().unwrap().contains(words), "{fault:#}");
    fault
}
