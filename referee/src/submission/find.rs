//! Finds the one package in what a student handed in.

use super::{CARGO_FILE, PLAYER_FILE, Problem, Rule, omitted, workspace};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const COMPETITION: &str = "competition";
/// The most files and folders that are searched.
const MAX_ENTRIES: usize = 200_000;

/// The package at `path`: the one in its `competition` folder, at any depth, or else `path` itself.
pub(crate) fn find_package(path: &Path) -> Result<PathBuf, Problem> {
    let is_competition = |folder: &Path| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case(COMPETITION));
    let named_so = path.canonicalize().is_ok_and(|path| is_competition(&path));
    let competitions = if named_so { vec![path.to_owned()] } else { topmost(path, is_competition)? };
    let mut packages = Vec::new();
    for folder in &competitions {
        packages.extend(if is_package(folder) { vec![folder.clone()] } else { topmost(folder, is_player)? });
    }
    let from_top = |folder: &PathBuf| folder.strip_prefix(path).unwrap_or(folder).display().to_string();
    match packages.as_slice() {
        [package] => Ok(package.clone()),
        [] if is_package(path) => Ok(path.to_owned()),
        [] if competitions.is_empty() => Err(Problem::new(
            Rule::OnePlayer,
            "this is no package (with a Cargo.toml or player.toml), and has no folder named `competition` in it",
            "put your player's package in a real folder named `competition`, not a link; `referee new GAME competition` writes one",
        )),
        [] => Err(Problem::new(
            Rule::OnePlayer,
            "the `competition` folder holds no package (with a Cargo.toml or player.toml)",
            "move your player's package into it, and commit its files: links and submodules are not followed",
        )),
        several => Err(Problem::new(
            Rule::OnePlayer,
            format!("there are {} players: {}", several.len(), several.iter().take(10).map(from_top).join(", ")),
            "keep one folder named `competition`, with one package in it",
        )),
    }
}

fn is_package(folder: &Path) -> bool {
    [CARGO_FILE, PLAYER_FILE].iter().any(|name| folder.join(name).symlink_metadata().is_ok())
        && !workspace::is_virtual(folder)
}

/// The crates in a copy of the SDK are packages too.
fn is_player(folder: &Path) -> bool {
    is_package(folder) && !folder.parent().is_some_and(|above| above.ends_with("sdk"))
}

/// The folders below `root` that are `wanted` and lie in no other such folder.
fn topmost(root: &Path, wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>, Problem> {
    let mut found = Vec::new();
    let mut walk = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
    for _ in 0..MAX_ENTRIES {
        match walk.next() {
            None => return Ok(found),
            Some(Ok(entry)) if entry.file_type().is_dir() => {
                if omitted::is_clutter(entry.path()) {
                    walk.skip_current_dir();
                } else if wanted(entry.path()) {
                    found.push(entry.into_path());
                    walk.skip_current_dir();
                }
            }
            Some(Ok(_)) => {}
            Some(Err(error)) => log::debug!("not searched: {error}"),
        }
    }
    Err(Problem::new(
        Rule::Size,
        format!("there are more than {MAX_ENTRIES} files to search for a `competition` folder"),
        "name the package's own folder",
    ))
}
