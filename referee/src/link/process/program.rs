//! The inside of a program's process, up to the moment when the program takes it over.

use super::host::confine;
use super::launch::{self, Plan};
use crate::os::{self, Profile};
use crate::submission::Program;
use anyhow::{Context, Result};
use rustix::process::Resource;
use std::convert::Infallible;
use std::ffi::OsString;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

/// Room for the stacks and heaps that runtimes map and hardly touch.
const UNTOUCHED_BYTES: u64 = 2 << 30;

pub(super) fn run(plan: &Plan, program: &Program, dir: &Path) -> Result<Infallible> {
    let ((input, requests), (answers, output)) = (io::pipe()?, io::pipe()?);
    // The real limit is on resident memory, which the referee watches. This one stops a runaway between two looks.
    os::lower_limit(Resource::Data, plan.memory + UNTOUCHED_BYTES).context("cannot limit memory")?;
    let read = [&program.read[..], &[dir.to_owned()]].concat();
    launch::hand_over(confine(plan, Profile::Program, &read)?, &[answers.as_fd(), requests.as_fd()])?;
    let mut command = Command::new(&program.executable);
    let error = command.args(&program.arguments).envs(environment(plan.memory, dir)).stdin(input).stdout(output).exec();
    Err(error).with_context(|| {
        format!(
            "cannot run {}, which must be executable or follow its interpreter, as in [\"python3\", \"bot.py\"]",
            program.executable.display()
        )
    })
}

/// Nothing of the referee's own environment, and what makes runtimes behave.
fn environment(memory: u64, dir: &Path) -> [(&'static str, OsString); 10] {
    let mebibytes = memory >> 20;
    [
        ("PATH", "/usr/local/bin:/usr/bin:/bin".into()),
        ("HOME", dir.into()),
        ("LANG", "C.UTF-8".into()),
        ("PYTHONUTF8", "1".into()),
        ("PYTHONDONTWRITEBYTECODE", "1".into()),
        // The order of a set of strings would otherwise change from run to run.
        ("PYTHONHASHSEED", "0".into()),
        // The limit is on processor time, so a pool of threads gains nothing.
        ("OMP_NUM_THREADS", "1".into()),
        ("OPENBLAS_NUM_THREADS", "1".into()),
        // Collectors size their heap by the machine, and would let mere garbage pass the limit.
        ("NODE_OPTIONS", format!("--max-old-space-size={}", mebibytes * 3 / 4).into()),
        (
            "JAVA_TOOL_OPTIONS",
            format!("-XX:MaxRAM={mebibytes}m -XX:MaxRAMPercentage=75 -XX:ActiveProcessorCount=1 -XX:-UsePerfData")
                .into(),
        ),
    ]
}
