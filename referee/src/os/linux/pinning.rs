//! Keeps a worker and its quick players on one core, where handing over to each other is cheapest.

use rustix::process::Pid;
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
use std::cell::LazyCell;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};

/// A core that no other worker has, in this referee or any other on the machine.
struct Core {
    only: CpuSet,
    /// An abstract socket name serves as a lock that the kernel frees however its holder ends.
    _claim: UnixDatagram,
}

thread_local! {
    static CORE: LazyCell<Option<Core>> = const { LazyCell::new(claim_core) };
}

/// The cores that the referee may use. Its main thread is never pinned.
fn allowed() -> Option<CpuSet> {
    sched_getaffinity(Some(rustix::process::getpid())).ok()
}

fn claim_core() -> Option<Core> {
    let allowed = allowed()?;
    let candidates = [sched_getcpu()].into_iter().chain(0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core));
    candidates.into_iter().find_map(|core| {
        let claim =
            UnixDatagram::bind_addr(&SocketAddr::from_abstract_name(format!("referee-core-{core}")).ok()?).ok()?;
        let mut only = CpuSet::new();
        only.set(core);
        sched_setaffinity(None, &only).ok()?;
        Some(Core { only, _claim: claim })
    })
}

/// Moves a process to the calling worker's core. Returns false if every core is taken.
pub(crate) fn pin_beside_this_thread(process: Pid) -> bool {
    CORE.with(|core| core.as_ref().is_some_and(|core| sched_setaffinity(Some(process), &core.only).is_ok()))
}

/// Lets every thread of a process use every core.
pub(crate) fn unpin(process: Pid) {
    let Some(allowed) = allowed() else { return };
    for thread in super::inspect::threads(process) {
        // The thread may have ended since it was listed.
        let _ = sched_setaffinity(Some(thread), &allowed);
    }
}
