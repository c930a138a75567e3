//! Compiles a Rust package with `rustc`, and lets the compiler say what is unsafe or comes from outside.

use super::cache::{self, Built};
use super::compiler::{self, Confined};
use super::{BuildPolicy, Problem, Rule, dependencies, files::Snapshot, manifest::Manifest, toolchain};
use anyhow::{Result, bail};
use serde::Deserialize;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// No link-time optimisation: it takes several seconds a player, where all the rest takes about one.
const FLAGS: &[&str] = &[
    "--crate-type=cdylib",
    "-Copt-level=3",
    "-Ccodegen-units=1",
    "-Cpanic=unwind",
    "-Cdebuginfo=line-tables-only",
    "-Cmetadata=player",
    "--error-format=json",
    "--allow=warnings",
    // No attribute in the code can silence this, and one build serves both `run` and `check`.
    "--force-warn=unsafe_code",
];
/// The most uses of `unsafe` that are listed.
const MAX_UNSAFE: usize = 10;

pub(super) fn build(package: &Snapshot, manifest: &Manifest, policy: &BuildPolicy) -> Result<Built> {
    cache::library(package, FLAGS, |library| {
        let compiled = dependencies::compile(&manifest.dependencies)?;
        let linker = toolchain::native("cc")?;
        let scratch = library.parent().unwrap_or(library);
        let name = manifest.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        log::info!("compiling {name}");

        let join = |parts: &[&dyn AsRef<OsStr>]| parts.iter().map(|part| part.as_ref()).collect::<OsString>();
        let mut arguments: Vec<OsString> = FLAGS.iter().map(OsString::from).collect();
        arguments.extend([
            join(&[&"--crate-name=", &name]),
            join(&[&"--edition=", &manifest.edition]),
            join(&[&"-Clinker=", &linker]),
            join(&[&"-Ldependency=", &compiled.folder]),
            join(&[&"--remap-path-prefix=", &package.root(), &"=."]),
            join(&[&"--out-dir=", &scratch]),
            "--emit=link,dep-info".into(),
            compiler::argument(&manifest.root).into(),
        ]);
        arguments.extend(manifest.features.iter().map(|feature| format!("--cfg=feature={feature:?}").into()));
        arguments.extend(compiled.crates.iter().map(|(name, file)| join(&[&"--extern=", name, &"=", file])));
        let variables = [
            ("CARGO_MANIFEST_DIR", package.root().into()),
            ("CARGO_CRATE_NAME", name.clone().into()),
            ("CARGO_PKG_NAME", manifest.name.clone().into()),
            ("CARGO_PKG_VERSION", manifest.version.clone().into()),
            // Even a nightly compiler then refuses unstable features, some of which hide `unsafe`.
            ("RUSTC_BOOTSTRAP", "-1".into()),
        ];
        let programs = [toolchain::rust()?.rustc.as_path(), &linker];
        let finished = Confined { package, scratch, policy, programs: &programs, sdk: &compiled.folder }
            .run(&arguments, &variables)?;

        let findings = Findings::read(compiler::lines(finished.messages), package);
        // Without Landlock such a file was read, and the compiler's messages may quote it.
        let read = compiler::files_read(&scratch.join(format!("{name}.d")));
        let foreign = read.iter().find(|file| !package.encloses(file)).map(|file| compiler::outside(file));
        if let Some(problem) = findings.outside.or(foreign) {
            bail!(problem);
        }
        if !finished.succeeded {
            let detail = format!("the package does not compile\n{}", compiler::shortened(&findings.errors));
            bail!(placed(Problem::new(Rule::Build, detail, "correct the first error, then try again"), findings.first));
        }
        let built = format!("{}{name}{}", std::env::consts::DLL_PREFIX, std::env::consts::DLL_SUFFIX);
        std::fs::rename(scratch.join(built), library)?;
        Ok(findings.unsafe_code)
    })
}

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
}

/// What the compiler's messages amount to.
#[derive(Default)]
struct Findings {
    errors: String,
    /// The place of the first error in the package's own files.
    first: Option<Span>,
    outside: Option<Problem>,
    unsafe_code: Vec<Problem>,
}

impl Findings {
    fn read(lines: impl Iterator<Item = String>, package: &Snapshot) -> Findings {
        let mut findings = Findings::default();
        for line in lines {
            match serde_json::from_str(&line) {
                Ok(diagnostic) => findings.add(diagnostic, package),
                Err(_) => findings.add_error(&(line + "\n")),
            }
        }
        findings
    }

    fn add(&mut self, diagnostic: Diagnostic, package: &Snapshot) {
        let place = diagnostic.spans.into_iter().find(|span| span.is_primary);
        if diagnostic.code.as_ref().is_some_and(|code| code.code == "unsafe_code") {
            if self.unsafe_code.len() < MAX_UNSAFE {
                let detail = format!("unsafe code: {}", diagnostic.message);
                self.unsafe_code.push(placed(Problem::new(Rule::Unsafe, detail, "write this in safe Rust"), place));
            }
        } else if diagnostic.level.starts_with("error") {
            let (own, foreign) = match place {
                Some(span) if package.encloses(&span.file_name) => (Some(span), None),
                other => (None, other.map(|span| span.file_name)),
            };
            let unread = diagnostic.message.strip_prefix("couldn't read `").and_then(|rest| rest.split_once("`: "));
            let unread = unread.map(|(file, _)| Path::new(file)).filter(|file| !package.encloses(file));
            // An error can lie in a macro of the SDK, but in nothing that is not Rust.
            let quoted = foreign.as_deref().filter(|file| file.extension().is_none_or(|kind| kind != "rs"));
            if let Some(file) = unread.or(quoted) {
                self.outside.get_or_insert_with(|| placed(compiler::outside(file), own.clone()));
            }
            self.first = self.first.take().or(own);
            self.add_error(&diagnostic.rendered);
        }
    }

    fn add_error(&mut self, text: &str) {
        if self.errors.len() <= compiler::MAX_SHOWN_BYTES {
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
