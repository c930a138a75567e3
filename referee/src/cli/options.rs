//! The `--option KEY=VALUE` flag.

use crate::registry::GameEntry;
use crate::table::Rules;
use anyhow::{Context, Result, anyhow};
use std::sync::Arc;

/// The game under `options`, with those `chosen` on the command line laid over them.
pub(super) fn rules(game: &GameEntry, mut options: toml::Table, chosen: &[String]) -> Result<Arc<dyn Rules>> {
    for option in chosen {
        let (key, value) = option.split_once('=').with_context(|| format!("`--option {option}` is not KEY=VALUE"))?;
        // A shell has taken the quotes off a string.
        options.insert(key.trim().into(), value.trim().parse().unwrap_or_else(|_| value.trim().into()));
    }
    (game.rules_from_json)(serde_json::to_value(options)?)
        .map_err(|error| anyhow!("bad `--option`: {error}. `referee games` lists the options."))
}
