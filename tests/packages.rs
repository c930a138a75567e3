//! Starter packages that tests change, and then check or run.

use crate::support::*;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What `referee new` wrote, in a scratch folder of its own.
pub struct Package {
    pub scratch: Scratch,
    pub path: PathBuf,
}

impl Package {
    pub fn new(game: &str, language: &str) -> Package {
        Package::at("ada", game, language)
    }

    pub fn at(folder: &str, game: &str, language: &str) -> Package {
        let scratch = Scratch::new();
        let path = scratch.path(folder);
        finished(referee().args(["new", game]).arg(&path).args(["--lang", language])).expect_code(0);
        Package { scratch, path }
    }

    pub fn rust() -> Package {
        Package::new("sushigo", "rust")
    }

    /// The Sushi Go starter with more `fields`, and `code` that it runs before each pick.
    pub fn picking(fields: &str, code: &str) -> Package {
        let pick = "fn give_cards_played(&mut self) -> Play {";
        Package::rust().replace("src/lib.rs", "struct MyPlayer {", &format!("struct MyPlayer {{ {fields}")).replace(
            "src/lib.rs",
            pick,
            &format!("{pick} {code}"),
        )
    }

    pub fn write(self, file: &str, text: impl AsRef<[u8]>) -> Package {
        self.scratch.write(self.path.join(file).to_str().unwrap(), text);
        self
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path.join(file)).unwrap()
    }

    pub fn append(self, file: &str, text: &str) -> Package {
        let longer = self.read(file) + text + "\n";
        self.write(file, longer)
    }

    #[track_caller]
    pub fn replace(self, file: &str, old: &str, new: &str) -> Package {
        let text = self.read(file);
        assert!(text.contains(old), "no {old:?} in {file}");
        self.write(file, text.replacen(old, new, 1))
    }

    pub fn depending_on(self, lines: &str) -> Package {
        self.replace("Cargo.toml", "[dependencies]", &format!("[dependencies]\n{lines}"))
    }

    /// The number of the first line of `file` that holds `text`.
    pub fn line_of(&self, file: &str, text: &str) -> usize {
        1 + self.read(file).lines().position(|line| line.contains(text)).unwrap()
    }

    pub fn check(&self, policy: &str) -> Verdict {
        check(&self.path, policy)
    }

    /// `referee run` on its own config, not yet started.
    pub fn run(&self) -> Command {
        let mut command = referee();
        command.arg("run").arg(self.path.join("match.toml")).args(["--games", "4", "--strict"]);
        command
    }
}

/// One entry of `referee check --format json`.
pub struct Verdict(pub Value);

#[track_caller]
pub fn check(path: &Path, policy: &str) -> Verdict {
    let scratch = Scratch::new();
    let mut command = referee();
    command.args(["check", "--format", "json", "--policy"]).arg(scratch.write("policy.toml", policy)).arg(path);
    let ran = finished(&mut command);
    let verdict = ran.json()[0].take();
    ran.expect_code(if verdict["ok"] == true { 0 } else { 1 });
    Verdict(verdict)
}

/// A policy for tests that are not about trial games.
pub const NO_TRIALS: &str = "[rules]\nfaults = 'off'\nmemory = 'off'\ndeterminism = 'off'\n";

impl Verdict {
    pub fn rules(&self, list: &str) -> Vec<&str> {
        self.0[list].as_array().unwrap().iter().map(|problem| problem["rule"].as_str().unwrap()).collect()
    }

    #[track_caller]
    pub fn is_clean(&self) {
        assert!(self.rules("problems").is_empty() && self.rules("warnings").is_empty(), "{:#}", self.0);
    }

    /// Expects this one problem, with each of `words` in its detail.
    #[track_caller]
    pub fn breaks(&self, rule: &str, words: &[&str]) -> &Verdict {
        assert_eq!(self.rules("problems"), [rule], "{:#}", self.0);
        let problem = &self.0["problems"][0];
        assert_ne!(problem["fix"], "");
        for word in words {
            assert!(problem["detail"].as_str().unwrap().contains(word), "no {word:?} in {problem:#}");
        }
        self
    }
}
