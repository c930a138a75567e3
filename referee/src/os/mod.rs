//! What differs between systems. `linux` and `portable` offer the same names.
//!
//! Building with `--cfg portable` uses the second on Linux too, which is how it is tested.

#[cfg(all(target_os = "linux", not(portable)))]
mod linux;
#[cfg(all(target_os = "linux", not(portable)))]
pub(crate) use linux::*;

#[cfg(any(not(target_os = "linux"), portable))]
mod portable;
#[cfg(any(not(target_os = "linux"), portable))]
pub(crate) use portable::*;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::os::fd::OwnedFd;

/// The set of system calls that a confined process may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Profile {
    Library,
    /// An executable, which may be an interpreter.
    Program,
}

/// How far a process managed to confine itself.
pub(crate) struct Confined {
    /// The layers that the system lacks, each with what is therefore possible.
    pub missing: Vec<&'static str>,
    /// Tells of forbidden system calls. The process must hand it over, and close its own.
    pub listener: Option<OwnedFd>,
}

/// A process's use of the machine at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub threads: u64,
    pub address_space: u64,
}

/// Allows as many open files as the system permits, and returns that number.
pub(crate) fn raise_open_file_limit() -> usize {
    let Rlimit { maximum, .. } = getrlimit(Resource::Nofile);
    // Some systems refuse their own stated maximum; the limit then stays as it was.
    let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(maximum.unwrap_or(u64::MAX).min(1 << 20)), maximum });
    getrlimit(Resource::Nofile).current.map_or(usize::MAX, |limit| limit as usize)
}

/// Lowers a limit of this process for good.
pub(crate) fn lower_limit(resource: Resource, limit: u64) -> std::io::Result<()> {
    let limit = Some(limit.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}
