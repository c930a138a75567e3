//! Turns what a student handed in into a private folder that a player can run from.

use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// A player's private copy: its library or script, and its data. It is removed when dropped.
pub(crate) struct Staged {
    pub dir: TempDir,
    pub entry: Entry,
    /// Changes whenever the player's code or data does, and not when it is only moved or rebuilt.
    pub content_hash: String,
}

/// How a staged player starts.
pub(crate) enum Entry {
    /// A library file in the staged folder.
    Library(PathBuf),
    /// A command, to be run in the staged folder.
    Program(Vec<String>),
}

/// Stages the player at `path`, with its `data` files.
pub(crate) fn stage(path: &Path, data: &[PathBuf]) -> Result<Staged> {
    let dir = tempfile::Builder::new().prefix("referee-").tempdir()?;
    let mut hasher = blake3::Hasher::new();
    let mut copy = |file: &Path| -> Result<PathBuf> {
        let target = dir.path().join(file.file_name().context("a path has no file name")?);
        fs::copy(file, &target).with_context(|| format!("cannot read {}", file.display()))?;
        hasher.update_reader(fs::File::open(&target)?)?;
        Ok(target)
    };
    let library = copy(path)?;
    for file in data {
        copy(file)?;
    }
    Ok(Staged { dir, entry: Entry::Library(library), content_hash: hasher.finalize().to_string() })
}
