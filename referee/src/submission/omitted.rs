//! Knows the files that are no part of a player.

use super::PLAYER_FILE;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// How much of a file is read to tell whether it holds a seed. No config is longer.
const EXAMINED_BYTES: u64 = 1 << 20;

/// Whether this is hidden, or a folder that a tool fills: build output, a virtual environment.
pub(super) fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".")
        || ["__pycache__", "__MACOSX"].iter().any(|clutter| name == *clutter)
        || ["CACHEDIR.TAG", "pyvenv.cfg"].iter().any(|mark| path.join(mark).exists())
}

/// Whether this is a config or saved results. With the seed in them, a player could work out every deal.
pub(super) fn reveals_seed(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    if name == "match.toml" || ["-wal", "-shm", "-journal"].iter().any(|end| name.ends_with(end)) {
        return true;
    }
    let mut start = Vec::new();
    // A file that cannot be read is reported when it is copied.
    let _ = File::open(file).and_then(|file| file.take(EXAMINED_BYTES).read_to_end(&mut start));
    let text = String::from_utf8_lossy(&start);
    let is_results =
        text.starts_with('{') && ["\"game\":", "\"seed\":", "\"digest\":"].iter().all(|key| text.contains(key));
    let is_config = || {
        let keys = text.parse::<toml::Table>().unwrap_or_default();
        keys.contains_key("game") && (keys.contains_key("seed") || keys.contains_key("players"))
    };
    let is_database = text.starts_with("SQLite format 3\0") || text.is_empty() && name.ends_with(".db");
    is_results || is_database || name.contains(".toml") && name != PLAYER_FILE && is_config()
}
