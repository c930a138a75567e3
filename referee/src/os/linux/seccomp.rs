//! Turns rules into a seccomp filter, and names the calls that it stops.
//!
//! The filter is assembled here because `seccompiler` cannot notify a listener. A `SIGSYS` handler
//! is no substitute: `std::process::Command` blocks signals before it forks.

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W, c_int, c_long, seccomp_data,
    sock_filter,
};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::io;
use std::mem::offset_of;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

#[cfg(target_arch = "x86_64")]
const AUDIT_ARCH: u32 = 0xc000_003e;
#[cfg(target_arch = "aarch64")]
const AUDIT_ARCH: u32 = 0xc000_00b7;

/// The first rule that matches a call decides it.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    Allow(c_long),
    AllowIf(c_long, Test),
    /// The call fails with this error, and is no fault.
    Fail(c_long, c_int),
    FailIf(c_long, Test, c_int),
}

/// A condition on the low 32 bits of an argument, which are all that the kernel reads of these.
#[derive(Clone, Copy)]
pub(super) struct Test {
    argument: u32,
    mask: u32,
    value: u32,
}

impl Test {
    pub fn masked(argument: u32, mask: u32, value: u32) -> Test {
        Test { argument, mask, value }
    }

    pub fn equal(argument: u32, value: u32) -> Test {
        Test::masked(argument, u32::MAX, value)
    }
}

fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn load(offset: usize) -> sock_filter {
    statement(BPF_LD | BPF_W | BPF_ABS, offset as u32)
}

fn finish(action: u32) -> sock_filter {
    statement(BPF_RET | BPF_K, action)
}

/// Runs `body` if the loaded word equals `value`.
fn when(value: u32, body: Vec<sock_filter>) -> Vec<sock_filter> {
    let skip = sock_filter { jf: body.len() as u8, ..statement(BPF_JMP | BPF_JEQ | BPF_K, value) };
    [vec![skip], body].concat()
}

fn assemble(rules: &[Rule], otherwise: u32) -> Vec<sock_filter> {
    let load_number = load(offset_of!(seccomp_data, nr));
    let allow = vec![finish(libc::SECCOMP_RET_ALLOW)];
    // A 32-bit call has other numbers, so it is stopped before any rule is read.
    let skip_if_native = sock_filter { jt: 1, ..statement(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH) };
    let mut program = vec![load(offset_of!(seccomp_data, arch)), skip_if_native, finish(otherwise), load_number];
    let fail = |error: c_int| vec![finish(libc::SECCOMP_RET_ERRNO | error as u32)];
    let provided = |Test { argument, mask, value }, verdict| {
        let load_masked = vec![
            load(offset_of!(seccomp_data, args) + 8 * argument as usize),
            statement(BPF_ALU | BPF_AND | BPF_K, mask),
        ];
        [load_masked, when(value, verdict), vec![load_number]].concat()
    };
    for rule in rules {
        program.extend(match *rule {
            Rule::Allow(call) => when(call as u32, allow.clone()),
            Rule::Fail(call, error) => when(call as u32, fail(error)),
            Rule::AllowIf(call, test) => when(call as u32, provided(test, allow.clone())),
            Rule::FailIf(call, test, error) => when(call as u32, provided(test, fail(error))),
        });
    }
    program.push(finish(otherwise));
    program
}

/// Filters the calling thread. A forbidden call blocks until the listener's holder ends the
/// process. Where a listener is not to be had, as in some containers, the call kills it unnamed.
pub(super) fn install(rules: &[Rule]) -> io::Result<Option<OwnedFd>> {
    match set_filter(assemble(rules, libc::SECCOMP_RET_USER_NOTIF), libc::SECCOMP_FILTER_FLAG_NEW_LISTENER) {
        // SAFETY: with this flag, the result is a new descriptor that nothing else owns.
        Ok(listener) => Ok(Some(unsafe { OwnedFd::from_raw_fd(listener) })),
        Err(_) => set_filter(assemble(rules, libc::SECCOMP_RET_KILL_PROCESS), 0).map(|_| None),
    }
}

fn set_filter(mut program: Vec<sock_filter>, flags: libc::c_ulong) -> io::Result<c_int> {
    let program = libc::sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr() };
    // SAFETY: `program` points at that many instructions, which the kernel copies.
    let result = unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program) };
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result as c_int) }
}

/// The name of the forbidden call in which the listener's process is blocked, if it is.
pub(crate) fn forbidden_call(listener: BorrowedFd<'_>) -> Option<String> {
    let mut ready = [PollFd::from_borrowed_fd(listener, PollFlags::IN)];
    poll(&mut ready, Some(&Timespec::default())).ok()?;
    if !ready[0].revents().contains(PollFlags::IN) {
        return None;
    }
    // SAFETY: the struct is plain numbers, and the kernel wants it zeroed.
    let mut notice: libc::seccomp_notif = unsafe { std::mem::zeroed() };
    // SAFETY: this request writes one such struct.
    if unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut notice) } < 0 {
        return None;
    }
    let known = syscalls::Sysno::new(notice.data.nr as usize).filter(|_| notice.data.arch == AUDIT_ARCH);
    Some(known.map_or_else(|| format!("number {} (32-bit or unknown)", notice.data.nr), |call| call.name().to_owned()))
}
