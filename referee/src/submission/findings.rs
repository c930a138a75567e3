//! Reads rustc's messages for what is wrong, unsafe or from outside the package.

use super::{Problem, Rule, compiler, files::Snapshot, transcript};
use serde::Deserialize;
use std::path::{Path, PathBuf};

const UNSAFE_LINTS: [&str; 2] = ["unsafe_code", "missing_unsafe_on_extern"];
/// The most uses of `unsafe` that are listed.
const MAX_UNSAFE: usize = 10;

#[derive(Deserialize)]
struct Diagnostic {
    message: String,
    level: String,
    code: Option<Code>,
    spans: Vec<Span>,
    rendered: String,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Clone, Deserialize)]
struct Span {
    file_name: PathBuf,
    line_start: usize,
    is_primary: bool,
    expansion: Option<Box<Expansion>>,
}

/// The call of the macro in which a span lies.
#[derive(Clone, Deserialize)]
struct Expansion {
    span: Span,
}

impl Span {
    /// This place, or the nearest call that leads to it, in the package's own files.
    fn own(&self, package: &Snapshot) -> Option<Span> {
        let mut places = std::iter::successors(Some(self), |span| Some(&span.expansion.as_ref()?.span));
        places.find(|span| package.encloses(&span.file_name)).cloned()
    }
}

/// What the compiler's messages amount to.
#[derive(Default)]
pub(super) struct Findings {
    errors: String,
    /// The place of the first error in the package's own files.
    first: Option<Span>,
    pub outside: Option<Problem>,
    second_player: Option<Problem>,
    /// Whether the compiler missed a file that would be inside the package.
    missed_a_file: bool,
    pub unsafe_code: Vec<Problem>,
}

impl Findings {
    pub fn read(lines: impl Iterator<Item = String>, package: &Snapshot) -> Findings {
        let mut findings = Findings::default();
        for line in lines {
            match serde_json::from_str(&line) {
                Ok(diagnostic) => findings.add(diagnostic, package),
                // Macros that nest deeply make a message too deep to parse, and must not hide what it says.
                Err(_) if UNSAFE_LINTS.iter().any(|lint| line.contains(&format!(r#""code":"{lint}""#))) => {
                    findings.add_unsafe("deep within macros", None);
                }
                Err(_) => findings.add_error(&(line + "\n")),
            }
        }
        findings
    }

    /// Why the build failed.
    pub fn failure(self) -> Problem {
        let detail = format!("the package does not compile\n{}", transcript::shortened(&self.errors));
        let fix = if self.missed_a_file {
            "add the missing file; hidden files, `target`, `sdk`, configs and results are left out of a build"
        } else {
            "correct the first error, then try again"
        };
        self.second_player.unwrap_or_else(|| placed(Problem::new(Rule::Build, detail, fix), self.first))
    }

    fn add(&mut self, diagnostic: Diagnostic, package: &Snapshot) {
        let place = diagnostic.spans.into_iter().find(|span| span.is_primary);
        if diagnostic.code.as_ref().is_some_and(|code| UNSAFE_LINTS.contains(&code.code.as_str())) {
            self.add_unsafe(&diagnostic.message.replace("should be unsafe", "are unsafe"), place);
        } else if diagnostic.level.starts_with("error") {
            let own = place.as_ref().and_then(|span| span.own(package));
            let foreign = place.map(|span| span.file_name).filter(|file| !package.encloses(file));
            let unread = diagnostic.message.strip_prefix("couldn't read `").and_then(|rest| rest.split_once("`: "));
            self.missed_a_file |= unread.is_some();
            let unread = unread.map(|(file, _)| Path::new(file)).filter(|file| !package.encloses(file));
            // An error can lie in a macro of the SDK, but in nothing that is not Rust.
            let quoted = foreign.as_deref().filter(|file| file.extension().is_none_or(|kind| kind != "rs"));
            if let Some(file) = unread.or(quoted) {
                self.outside.get_or_insert_with(|| placed(compiler::outside(file), own.clone()));
            }
            if diagnostic.message == "symbol `referee_player_v1` is already defined" {
                let fix = "keep one `export_player!` line";
                let problem = Problem::new(Rule::OnePlayer, "the package exports more than one player", fix);
                self.second_player = Some(placed(problem, own.clone()));
            }
            self.first = self.first.take().or(own);
            self.add_error(&diagnostic.rendered);
        }
    }

    fn add_unsafe(&mut self, what: &str, place: Option<Span>) {
        if self.unsafe_code.len() < MAX_UNSAFE {
            let problem = Problem::new(Rule::Unsafe, format!("unsafe code: {what}"), "write this in safe Rust");
            self.unsafe_code.push(placed(problem, place));
        }
    }

    fn add_error(&mut self, text: &str) {
        if self.errors.len() <= transcript::MAX_SHOWN_BYTES {
            self.errors += text;
        }
    }
}

fn placed(problem: Problem, place: Option<Span>) -> Problem {
    match place {
        Some(span) => problem.at(span.file_name, span.line_start),
        None => problem,
    }
}
