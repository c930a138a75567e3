//! What a program may do beyond what a library may: the needs of the loader, Python, Node and Java.
//!
//! It can replace itself with another program, which stays confined, but never start a second process.

use super::seccomp::{Rule, Test};
use libc::*;
use std::path::PathBuf;

/// What interpreters read, beside their own installation. Not all of `/usr`: containers often keep
/// the staff's files in `/usr/src` or `/usr/share`.
const SYSTEM_FILES: &[&str] = &[
    "/bin",
    "/usr/bin",
    "/usr/libexec",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/share/java",
    "/usr/share/nodejs",
    "/usr/share/perl",
    "/usr/share/perl5",
    "/usr/share/lua",
    "/usr/share/zoneinfo",
    "/usr/share/crypto-policies",
    "/etc/java*",
    "/etc/python3*",
    "/etc/localtime",
    "/etc/crypto-policies",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
    "/proc/self",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/dev/random",
    "/nix/store",
];

const START: &[c_long] = &[SYS_execve, SYS_set_tid_address, SYS_readlinkat, SYS_wait4];

const FILES: &[c_long] =
    &[SYS_dup, SYS_dup3, SYS_pipe2, SYS_chdir, SYS_fchdir, SYS_statfs, SYS_fstatfs, SYS_umask, SYS_msync];

/// The only sockets are a pair whose two ends it holds itself.
const EVENT_LOOPS: &[c_long] = &[
    SYS_epoll_create1,
    SYS_epoll_ctl,
    SYS_epoll_pwait,
    SYS_epoll_pwait2,
    SYS_eventfd2,
    SYS_pselect6,
    SYS_sendto,
    SYS_recvfrom,
    SYS_recvmsg,
    SYS_getsockname,
    SYS_getpeername,
    SYS_getsockopt,
    SYS_shutdown,
];

const TIMERS: &[c_long] = &[
    SYS_setitimer,
    SYS_getitimer,
    SYS_timer_create,
    SYS_timer_settime,
    SYS_timer_delete,
    SYS_timerfd_create,
    SYS_timerfd_settime,
];

const FACTS: &[c_long] = &[
    SYS_getpgid,
    SYS_getgroups,
    SYS_getresuid,
    SYS_getresgid,
    SYS_capget,
    SYS_getpriority,
    SYS_sched_getparam,
    SYS_sched_getscheduler,
    SYS_sched_get_priority_min,
    SYS_sched_get_priority_max,
];

/// Runtimes try these and manage without.
const ABSENT: &[c_long] = &[
    SYS_clone3,
    SYS_io_uring_setup,
    SYS_memfd_create,
    SYS_pkey_alloc,
    SYS_mbind,
    SYS_get_mempolicy,
    SYS_mincore,
    SYS_sched_setaffinity,
    SYS_setpriority,
    SYS_prctl,
];

#[cfg(target_arch = "x86_64")]
const OLDER_FORMS: &[c_long] = &[
    SYS_arch_prctl,
    SYS_readlink,
    SYS_dup2,
    SYS_pipe,
    SYS_select,
    SYS_epoll_create,
    SYS_epoll_wait,
    SYS_alarm,
    SYS_getpgrp,
    SYS_getrlimit,
    SYS_fadvise64,
];

#[cfg(not(target_arch = "x86_64"))]
const OLDER_FORMS: &[c_long] = &[];

/// These come before the rules that all players share.
pub(super) fn exceptions() -> Vec<Rule> {
    // Shared pages can be kept out of a process's resident memory, and so out of the limit.
    let shared = (MAP_SHARED | MAP_ANONYMOUS) as u32;
    let allowed = [START, FILES, EVENT_LOOPS, TIMERS, FACTS, OLDER_FORMS].concat();
    [Rule::FailIf(SYS_mmap, Test::masked(3, shared, shared), ENOMEM)]
        .into_iter()
        .chain(allowed.into_iter().map(Rule::Allow))
        .collect()
}

/// These decide what the shared rules left open.
pub(super) fn rest() -> Vec<Rule> {
    let mut rules = vec![
        // Shells try the terminal, and Java a file in /proc. Creating or emptying a file is still a fault.
        Rule::FailIf(SYS_openat, Test::masked(2, (O_CREAT | O_TRUNC) as u32, 0), EACCES),
        // The C library looks for a name service, and Java, with no flags, for the kinds of network there are.
        Rule::FailIf(SYS_socket, Test::equal(0, AF_UNIX as u32), EACCES),
        Rule::FailIf(SYS_socket, Test::equal(1, SOCK_STREAM as u32), EACCES),
        // A pair for datagrams could also send to other addresses.
        Rule::AllowIf(SYS_socketpair, Test::masked(1, 0xf, SOCK_STREAM as u32)),
    ];
    let on_descriptor = |call, operation| Rule::AllowIf(call, Test::equal(1, operation));
    rules.extend([F_SETFL, F_DUPFD, F_DUPFD_CLOEXEC].map(|operation| on_descriptor(SYS_fcntl, operation as u32)));
    rules.extend([FIONBIO, FIONREAD, FIOCLEX, FIONCLEX].map(|operation| on_descriptor(SYS_ioctl, operation as u32)));
    rules.push(Rule::Fail(SYS_ioctl, ENOTTY));
    rules.extend(ABSENT.iter().map(|&call| Rule::Fail(call, ENOSYS)));
    rules
}

pub(super) fn system_files() -> impl Iterator<Item = PathBuf> {
    SYSTEM_FILES.iter().flat_map(|pattern| glob::glob(pattern).expect("the patterns are valid")).flatten()
}
