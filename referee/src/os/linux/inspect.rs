//! Measures a process from outside.

use crate::os::Usage;
use rustix::process::Pid;
use std::fs;
use std::time::Duration;

/// The processor time of all its threads.
pub(crate) fn processor_time(process: Pid) -> Option<Duration> {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: each call writes only the value that it is handed.
    let read = unsafe {
        libc::clock_getcpuclockid(process.as_raw_pid(), &mut clock) == 0 && libc::clock_gettime(clock, &mut time) == 0
    };
    read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// All zero once the process has ended.
pub(crate) fn usage(process: Pid) -> Usage {
    let fields = stat_fields(&format!("/proc/{process}/stat"));
    let number = |field: usize| fields.get(field - 3).and_then(|text| text.parse().ok()).unwrap_or(0);
    Usage { threads: number(20), address_space: number(23) }
}

/// Whether no thread is running, or waiting for a processor or the disk.
pub(crate) fn is_asleep(process: Pid) -> bool {
    let busy = |thread: Pid| {
        stat_fields(&format!("/proc/{process}/task/{thread}/stat"))
            .first()
            .is_some_and(|state| state == "R" || state == "D")
    };
    !threads(process).any(busy)
}

/// Whether it is known to have work to do. Where a process cannot be inspected, it is neither this nor asleep.
pub(crate) fn is_busy(process: Pid) -> bool {
    !is_asleep(process)
}

/// The most bytes that it has had resident, with what is now swapped out and its page tables.
pub(crate) fn peak_memory(process: Pid) -> u64 {
    let status = fs::read(format!("/proc/{process}/status")).unwrap_or_default();
    let kibibytes = |line: &str| {
        let amount = ["VmHWM:", "VmSwap:", "VmPTE:"].iter().find_map(|key| line.strip_prefix(key))?;
        amount.split_whitespace().next()?.parse::<u64>().ok()
    };
    String::from_utf8_lossy(&status).lines().filter_map(kibibytes).sum::<u64>() << 10
}

pub(super) fn threads(process: Pid) -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

/// The fields from the third on. The second is a name of the player's choosing, in brackets.
fn stat_fields(path: &str) -> Vec<String> {
    let stat = fs::read(path).unwrap_or_default();
    let after_name = stat.rsplit(|&byte| byte == b')').next().unwrap_or_default();
    String::from_utf8_lossy(after_name).split_whitespace().map(String::from).collect()
}
