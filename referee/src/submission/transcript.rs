//! Reads what a compiler wrote about its work.

use std::fs;
use std::io::BufRead;
use std::path::{Path, PathBuf};

/// How much of a compiler's complaints is shown.
pub(super) const MAX_SHOWN_BYTES: usize = 6000;

/// The files that a compiler says it read, from the first of the Makefile rules that it wrote.
pub(super) fn files_read(rules: &Path) -> Vec<PathBuf> {
    let text = String::from_utf8_lossy(&fs::read(rules).unwrap_or_default()).replace("\\\n", " ");
    let inputs = text.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default().1;
    inputs.replace("\\ ", "\0").split_whitespace().map(|name| name.replace('\0', " ").into()).collect()
}

/// The lines of a compiler's messages.
pub(super) fn lines(messages: impl BufRead) -> impl Iterator<Item = String> {
    messages.split(b'\n').map_while(Result::ok).map(|line| String::from_utf8_lossy(&line).into_owned())
}

/// As much of `text` as is shown.
pub(super) fn shortened(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(MAX_SHOWN_BYTES)];
    if shown.len() < text.len() { format!("{shown}\n(and more)") } else { shown.to_owned() }
}
