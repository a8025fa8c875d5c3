//! The ways in which a process is told to stop, such as Ctrl-C or a terminal that closes.

use signal_hook::consts::signal::*;

/// Those that would stop this one. Catching a signal that it was started to ignore, as by `nohup`,
/// would make it matter again.
#[cfg(unix)]
pub fn stopping() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM, SIGQUIT, SIGHUP].into_iter().filter(|signal| !is_ignored(*signal))
}

#[cfg(windows)]
pub fn stopping() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM, SIGBREAK].into_iter()
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "only the C library can tell")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills that in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
