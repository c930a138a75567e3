//! Gets each player in a config ready to play: built, staged, loaded once and named.

use crate::config::{Origin, PlayerSpec, name_of};
use crate::fault::{Fault, FaultKind};
use crate::link::{Call, LibrarySource, ProgramSource, Reception, Settings, Source, Trouble, reply};
use crate::submission::{self, Entry, Staged};
use crate::text;
use anyhow::{Result, anyhow, bail};
use player_abi::{Info, frame};
use std::collections::HashSet;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Entrant {
    pub name: String,
    /// Or why it cannot be loaded.
    pub source: Result<Arc<dyn Source>, Fault>,
    /// Changes when the player does.
    pub content_hash: String,
}

/// Prepares every player, and makes their names unique.
pub(crate) fn prepare_all(specs: &[PlayerSpec], game: &Info, settings: &Settings) -> Result<Vec<Entrant>> {
    let seats = specs.iter().filter_map(|spec| if let Origin::Remote(seat) = &spec.origin { Some(seat) } else { None });
    let reception = Reception::open(seats.collect(), game, &settings.limits)?;
    let is_remote = |spec: &PlayerSpec| matches!(spec.origin, Origin::Remote(_));
    let mut entrants = Vec::new();
    for spec in specs.iter().filter(|spec| !is_remote(spec)) {
        let entrant = Entrant::prepare(spec, game, settings)?;
        if let Err(fault) = &entrant.source {
            let problem = format!("cannot load {}: {}", origin_in_words(spec), fault.detail);
            if !spec.globbed {
                return Err(anyhow!("{problem}\n{}", fault.log));
            }
            log::warn!("{problem}");
        }
        entrants.push(entrant);
    }
    for ((index, spec), source) in specs.iter().enumerate().filter(|(_, spec)| is_remote(spec)).zip(reception.fill()?) {
        let name = spec.name.as_deref().or(source.name()).unwrap_or_default().to_owned();
        entrants.insert(index, Entrant { name, source: Ok(Arc::new(source)), content_hash: "remote".to_owned() });
    }
    make_names_unique(&mut entrants);
    Ok(entrants)
}

/// In order, each gets the name that it asked for, or else the first free one of `name#2`, `name#3`, ….
pub(crate) fn make_names_unique(entrants: &mut [Entrant]) {
    let mut taken = HashSet::new();
    for entrant in entrants {
        let wanted = entrant.name.clone();
        let mut copy = 1;
        while !taken.insert(entrant.name.clone()) {
            copy += 1;
            entrant.name = format!("{wanted}#{copy}");
        }
    }
}

fn origin_in_words(spec: &PlayerSpec) -> String {
    match &spec.origin {
        Origin::Builtin(builtin) => builtin.name.to_owned(),
        Origin::Path { path, .. } => path.display().to_string(),
        Origin::Command { words, .. } => format!("`{}`", words.join(" ")),
        Origin::Remote(seat) => seat.address.clone(),
    }
}

impl Entrant {
    /// A player that cannot be built or loaded is no error here: its `source` says why.
    pub fn prepare(spec: &PlayerSpec, game: &Info, settings: &Settings) -> Result<Entrant> {
        log::info!("preparing {}", origin_in_words(spec));
        let (label, staged) = match &spec.origin {
            Origin::Builtin(builtin) => {
                let name = spec.name.as_deref().unwrap_or(builtin.name).to_owned();
                return Ok(Entrant {
                    name,
                    source: Ok(builtin.source.clone()),
                    content_hash: format!("builtin:{}", builtin.name),
                });
            }
            Origin::Path { path, data } => (name_of(path), submission::stage(path, data, &settings.limits.build)),
            Origin::Command { words, folder, data, read } => {
                ("program".to_owned(), submission::stage_command(words, folder, data, read))
            }
            Origin::Remote(_) => bail!("a remote player can take part only in `referee run`"),
        };
        let mut entrant = match staged {
            Ok(staged) => Entrant::from_staged(label, staged, game, settings)?,
            // A missing compiler must not disqualify a whole class.
            Err(error) if spec.globbed && !error.is::<submission::Unbuildable>() => return Err(error),
            Err(error) => Entrant { name: label, source: Err(unbuildable(&error)), content_hash: String::new() },
        };
        let own_name = match (&spec.name, &entrant.source) {
            (None, Ok(source)) => players_part(ask_name(source.as_ref(), &entrant.name, settings))?.ok(),
            _ => spec.name.clone(),
        };
        entrant.name = own_name.filter(|name| !name.trim().is_empty()).unwrap_or(entrant.name);
        Ok(entrant)
    }

    /// Loads a staged player once, to see that it plays this game.
    pub fn from_staged(name: String, staged: Staged, game: &Info, settings: &Settings) -> Result<Entrant> {
        let content_hash = staged.content_hash.clone();
        let source = match &staged.entry {
            Entry::Library(file) => {
                let file = file.clone();
                LibrarySource::new(staged, file, game, settings).map(|source| Arc::new(source) as Arc<dyn Source>)
            }
            Entry::Program(program) => {
                let program = program.clone();
                ProgramSource::new(staged, program, game, settings).map(|source| Arc::new(source) as Arc<dyn Source>)
            }
        };
        Ok(Entrant { name, source: players_part(source)?, content_hash })
    }
}

/// Keeps a player's fault apart from the referee's own errors.
pub(crate) fn players_part<T>(result: Result<T, Trouble>) -> Result<Result<T, Fault>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(Trouble::Fault(fault)) => Ok(Err(*fault)),
        Err(Trouble::Interrupted) => Err(anyhow!("interrupted")),
        Err(Trouble::Error(error)) => Err(error),
    }
}

fn unbuildable(error: &anyhow::Error) -> Fault {
    let message = format!("{error:#}");
    let (first_line, rest) = message.split_once('\n').unwrap_or((&message, ""));
    Fault::new(FaultKind::Load, first_line).with_log(rest)
}

/// A fault here is not held against the player: it will happen again in a game, where it counts.
fn ask_name(source: &dyn Source, label: &str, settings: &Settings) -> Result<String, Trouble> {
    if let Some(name) = source.name() {
        return Ok(name.to_owned());
    }
    let mut request = Vec::new();
    frame::write(&mut request, 0, |_| frame::CREATE | frame::NAME);
    let call = Call { request: &request, allowance: settings.limits.init_time(), again_soon: false };
    let name = reply::to_one_frame(source.open(label, settings)?.as_mut(), &call)?;
    Ok(text::clip(&String::from_utf8_lossy(&name), text::MAX_NAME_CHARS))
}
