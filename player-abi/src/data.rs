//! Where a player finds its own files.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

static DATA_DIR: OnceLock<PathBuf> = OnceLock::new();

/// The folder that holds the other files of the player's package, which it may read.
///
/// Outside the referee it is the current folder, which under `cargo test` is the package's.
pub fn data_dir() -> &'static Path {
    DATA_DIR.get().map_or(Path::new("."), PathBuf::as_path)
}

pub(crate) fn set_data_dir(path: &Path) {
    DATA_DIR.get_or_init(|| path.to_owned());
}
