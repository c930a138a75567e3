//! `referee new`, and installing the referee.

use crate::packages::*;
use crate::support::*;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// A policy that applies every rule, briefly.
const BRIEF: &str = "trial = { games = 4, calls = 500 }";

fn games() -> Vec<String> {
    let list = finished(referee().args(["games", "--format", "json"])).expect_code(0).json();
    list.as_array().unwrap().iter().map(|game| game["name"].as_str().unwrap().to_owned()).collect()
}

fn every_starter_passes_and_plays(language: &str) {
    for game in games() {
        let package = Package::new(&game, language);
        package.check(BRIEF).is_clean();
        assert!(finished(&mut package.run()).expect_code(0).stdout.contains("ada"), "{game}");
    }
}

#[test]
#[ignore = "compiles several packages"]
fn every_starter_in_rust_passes_and_plays() {
    every_starter_passes_and_plays("rust");
}

#[test]
fn a_folder_with_files_is_left_alone_and_a_fresh_repository_is_used() {
    let scratch = Scratch::new();
    let new = |folder: &str| finished(referee().args(["new", "SushiGo"]).arg(scratch.path(folder)));
    let work = scratch.write("mine/src/lib.rs", "my work");
    new("mine").expect_error(&["not empty"]);
    assert_eq!(fs::read_to_string(work).unwrap(), "my work");

    let ignored = scratch.write("fresh/.gitignore", "*.swp");
    new("fresh").expect_code(0);
    assert_eq!(fs::read_to_string(ignored).unwrap(), "*.swp");
    assert!(scratch.path("fresh/.github/workflows/check.yml").exists());
}

#[test]
fn a_wrong_game_or_name_writes_nothing() {
    let scratch = Scratch::new();
    let new = |more: &[&str]| finished(referee().arg("new").args(more).arg(scratch.path("ada")));
    new(&["sushi"]).expect_error(&["Did you mean `sushigo`?"]);
    new(&["--name", "7 up", "sushigo"]).expect_error(&["--name player-7-up"]);
    assert!(!scratch.path("ada").exists());
}

#[test]
#[ignore = "compiles the SDK again"]
fn a_starter_that_was_moved_into_another_workspace_passes_its_test_with_plain_cargo() {
    let package = Package::rust();
    package.scratch.write("elsewhere/Cargo.toml", "[workspace]");
    let moved = package.scratch.path("elsewhere/寿司 bot");
    fs::rename(&package.path, &moved).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(moved).env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("plain"));
    let ran = finished(cargo.args(["test", "--offline"])).expect_code(0);
    assert!(ran.stdout.contains("1 passed") && !ran.stderr.contains("warning"), "{}{}", ran.stdout, ran.stderr);
}

#[test]
#[ignore = "needs actionlint"]
fn the_workflow_passes_actionlint() {
    let package = Package::rust();
    finished(Command::new("actionlint").arg(package.path.join(".github/workflows/check.yml"))).expect_code(0);
}

/// Runs the `sh` blocks of the students' guide in an empty folder, with the referee that is in `bin`.
fn follow_the_guide(bin: &Path) {
    let guide = fs::read_to_string(checkout().join("docs/students.md")).unwrap();
    let script: String = guide.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    let scratch = Scratch::new();
    let path = env::join_paths([bin.to_owned()].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())));
    let mut shell = Command::new("sh");
    shell.args(["-exc", &script]).current_dir(scratch.path("")).env("PATH", path.unwrap());
    shell.envs(referee().get_envs().filter_map(|(name, value)| Some((name, value?))));
    shell
        .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("plain"))
        .env("CARGO_NET_OFFLINE", "true");
    let ran = finished(&mut shell).expect_code(0);
    assert!(ran.stdout.contains("Win rate") && ran.stdout.contains("sushigo  ok"), "{}", ran.stdout);
}

#[test]
#[ignore = "builds for release"]
fn the_referee_in_the_release_archive_does_all_that_the_students_guide_shows() {
    let scratch = Scratch::new();
    let ran = finished(Command::new(checkout().join("scripts/release.sh")).arg(scratch.path("dist"))).expect_code(0);
    let mut unpack = Command::new("tar");
    unpack.args(["--strip-components=1", "-xzf", ran.stdout.trim()]).current_dir(scratch.path(""));
    finished(&mut unpack).expect_code(0);
    assert!(scratch.path("configs/sushigo.toml").exists() && scratch.path("docs/students.md").exists());
    follow_the_guide(&scratch.path(""));
}

#[test]
#[ignore = "builds for release"]
fn a_referee_installed_from_git_needs_no_checkout() {
    let scratch = Scratch::new();
    let mut install = Command::new(env!("CARGO"));
    install.args(["install", "--locked", "--git", &format!("file://{}", checkout().display()), "referee", "--root"]);
    install.arg(scratch.path("")).arg("--target-dir").arg(checkout().join("target")).current_dir(scratch.path(""));
    finished(&mut install).expect_code(0);

    let installed = |arguments: &[&str]| {
        let mut command = Command::new(scratch.path("bin/referee"));
        command.envs(referee().get_envs().filter_map(|(name, value)| Some((name, value?))));
        finished(command.args(arguments).current_dir(scratch.path(""))).expect_code(0)
    };
    installed(&["new", "sushigo", "ada"]);
    assert!(installed(&["check", "ada"]).stdout.ends_with("ok\n"));
}
