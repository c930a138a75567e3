//! The system calls that a player may make. Any other ends it with a `forbidden` fault.
//!
//! Listing what is allowed also shuts out keyrings, vsock, file locks, io_uring and whatever a
//! later kernel adds.

use super::program_calls;
use super::seccomp::{Rule, Test};
use crate::os::Profile;
use libc::*;

const MEMORY: &[c_long] = &[SYS_mmap, SYS_mprotect, SYS_munmap, SYS_mremap, SYS_brk, SYS_madvise];

/// Landlock decides which files can be opened. Only the output pipe is open for writing.
const FILES: &[c_long] = &[
    SYS_read,
    SYS_readv,
    SYS_pread64,
    SYS_lseek,
    SYS_close,
    SYS_write,
    SYS_writev,
    SYS_getdents64,
    SYS_getcwd,
    SYS_newfstatat,
    SYS_fstat,
    SYS_statx,
    SYS_faccessat,
    SYS_faccessat2,
    SYS_ppoll,
];

const THREADS: &[c_long] = &[
    SYS_futex,
    SYS_rseq,
    SYS_set_robust_list,
    SYS_membarrier,
    SYS_sched_getaffinity,
    SYS_sched_yield,
    SYS_getcpu,
    SYS_exit,
    SYS_exit_group,
];

const OWN_SIGNALS: &[c_long] = &[
    SYS_rt_sigaction,
    SYS_rt_sigprocmask,
    SYS_rt_sigreturn,
    SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait,
    SYS_rt_sigpending,
    SYS_sigaltstack,
    SYS_restart_syscall,
];

const CLOCKS: &[c_long] = &[
    SYS_clock_gettime,
    SYS_clock_getres,
    SYS_gettimeofday,
    SYS_clock_nanosleep,
    SYS_nanosleep,
    SYS_times,
    SYS_getrusage,
];

const FACTS: &[c_long] = &[
    SYS_getrandom,
    SYS_getpid,
    SYS_gettid,
    SYS_getppid,
    SYS_getuid,
    SYS_geteuid,
    SYS_getgid,
    SYS_getegid,
    SYS_uname,
    SYS_sysinfo,
];

/// The process sends the filter's listener to the referee, which then closes the only socket.
const HANDOVER: &[c_long] = &[SYS_sendmsg];

/// Runtimes try these and manage without. `clone3` hides its flags from a filter, so libc must
/// fall back to `clone`.
const ABSENT: &[c_long] = &[SYS_clone3, SYS_ioctl, SYS_readlinkat];

/// Older forms of the calls above, which later architectures dropped.
#[cfg(target_arch = "x86_64")]
fn older_forms() -> Vec<Rule> {
    let allowed = [SYS_stat, SYS_lstat, SYS_access, SYS_poll, SYS_pause, SYS_time].map(Rule::Allow);
    allowed.into_iter().chain([Rule::Fail(SYS_readlink, ENOSYS), Rule::AllowIf(SYS_open, read_only(1))]).collect()
}

#[cfg(not(target_arch = "x86_64"))]
fn older_forms() -> Vec<Rule> {
    Vec::new()
}

fn read_only(argument: u32) -> Test {
    Test::masked(argument, (O_ACCMODE | O_CREAT | O_TRUNC) as u32, O_RDONLY as u32)
}

pub(super) fn rules(profile: Profile) -> Vec<Rule> {
    let own_process = std::process::id();
    let allowed = [MEMORY, FILES, THREADS, OWN_SIGNALS, CLOCKS, FACTS, HANDOVER].concat();
    let mut rules: Vec<Rule> = allowed.into_iter().map(Rule::Allow).chain(older_forms()).collect();
    rules.extend([
        Rule::AllowIf(SYS_openat, read_only(2)),
        Rule::AllowIf(SYS_clone, Test::masked(0, CLONE_THREAD as u32, CLONE_THREAD as u32)),
        // For `abort` and `raise`.
        Rule::AllowIf(SYS_tgkill, Test::equal(0, own_process)),
        Rule::AllowIf(SYS_kill, Test::equal(0, own_process)),
        // Its own limits, which it can only lower.
        Rule::AllowIf(SYS_prlimit64, Test::equal(0, 0)),
    ]);
    // Other operations could cancel the signal that ends it with the referee.
    rules
        .extend([PR_SET_NAME, PR_GET_NAME].map(|operation| Rule::AllowIf(SYS_prctl, Test::equal(0, operation as u32))));
    // Other operations take locks, which other players could see.
    rules.extend(
        [F_GETFD, F_SETFD, F_GETFL].map(|operation| Rule::AllowIf(SYS_fcntl, Test::equal(1, operation as u32))),
    );
    match profile {
        Profile::Library => rules.extend(ABSENT.iter().map(|&call| Rule::Fail(call, ENOSYS))),
        Profile::Program => rules = [program_calls::exceptions(), rules, program_calls::rest()].concat(),
    }
    rules
}
