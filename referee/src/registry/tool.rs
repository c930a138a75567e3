//! A game's own harnesses.

use anyhow::{Context, Result, bail, ensure};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;

/// The most bytes in one input value.
const MAX_INPUT_BYTES: u64 = 16 << 20;

type Harness = dyn Fn(Value) -> Result<Option<Value>> + Send + Sync;

/// Something that `referee tool GAME NAME` runs.
pub struct Tool {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    kind: Kind,
}

enum Kind {
    Json(Box<Harness>),
    Command(fn(Vec<String>) -> Result<ExitCode>),
}

impl Tool {
    /// A harness that reads one JSON value and writes one, or nothing for `Ok(None)`. With
    /// `--lines` it does so for each line. An error ends the command with exit code 2.
    pub fn json<In: DeserializeOwned + 'static, Out: Serialize + 'static>(
        name: &'static str,
        about: &'static str,
        answer: fn(In) -> Result<Option<Out>>,
    ) -> Tool {
        let harness = move |input: Value| {
            let input = serde_json::from_value(input).context("the input has the wrong shape")?;
            Ok(answer(input)?.map(serde_json::to_value).transpose()?)
        };
        Tool { name, about, kind: Kind::Json(Box::new(harness)) }
    }

    /// A command of its own. Its arguments start with its full name, as `clap`'s `parse_from` expects.
    pub fn command(name: &'static str, about: &'static str, run: fn(Vec<String>) -> Result<ExitCode>) -> Tool {
        Tool { name, about, kind: Kind::Command(run) }
    }

    pub(crate) fn run(&self, game: &str, arguments: Vec<String>) -> Result<ExitCode> {
        let full_name = format!("referee tool {game} {}", self.name);
        let harness = match &self.kind {
            Kind::Command(run) => return run([full_name].into_iter().chain(arguments).collect()),
            Kind::Json(harness) => harness,
        };
        match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] => answer_one(harness)?,
            ["--lines"] => answer_lines(harness)?,
            ["--help" | "-h"] => writeln!(io::stdout(), "{}\n\nUsage: {full_name} [--lines] < INPUT.json", self.about)?,
            _ => bail!("`{full_name}` reads JSON on standard input, and its only option is --lines"),
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn answer_one(harness: &Harness) -> Result<()> {
    let mut input = Vec::new();
    io::stdin().take(MAX_INPUT_BYTES + 1).read_to_end(&mut input)?;
    if let Some(output) = harness(parse(&input)?)? {
        writeln!(io::stdout(), "{output}")?;
    }
    Ok(())
}

fn answer_lines(harness: &Harness) -> Result<()> {
    let (mut input, mut out) = (io::stdin().lock(), io::stdout().lock());
    for number in 1u64.. {
        let mut line = Vec::new();
        if input.by_ref().take(MAX_INPUT_BYTES + 1).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if !line.trim_ascii().is_empty() {
            let output = parse(&line).and_then(harness).with_context(|| format!("line {number}"))?;
            writeln!(out, "{}", output.unwrap_or(Value::Null))?;
        }
    }
    Ok(())
}

fn parse(input: &[u8]) -> Result<Value> {
    ensure!(input.len() as u64 <= MAX_INPUT_BYTES, "an input value may have at most {} MiB", MAX_INPUT_BYTES >> 20);
    serde_json::from_str(&encoding_rs::UTF_8.decode(input).0).context("the input is not JSON")
}
