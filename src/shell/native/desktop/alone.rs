//! Lets one screensaver run on a display, however often an idle daemon starts it.

use std::{
    env,
    fs::{self, File, TryLockError},
    thread::sleep,
    time::Duration,
};

/// On Windows a process that starts itself again ends just after its successor begins.
const HANDOVER: Duration = Duration::from_secs(1);

/// The right to be this display's screensaver. It lasts until it is dropped or the process ends.
pub struct Claim(#[expect(dead_code, reason = "it holds the lock")] Option<File>);

/// None if another process has it. Where there can be no lock, two are better than none.
pub fn claim(is_successor: bool) -> Option<Claim> {
    let Some(file) = lock_file() else { return Some(Claim(None)) };
    let is_taken = || matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    let stays_taken = || {
        sleep(HANDOVER);
        is_taken()
    };
    (!is_taken() || (is_successor && !stays_taken())).then_some(Claim(Some(file)))
}

fn lock_file() -> Option<File> {
    let mut names = ["WAYLAND_DISPLAY", "DISPLAY"].into_iter().flat_map(env::var);
    let display = names.find(|name| !name.is_empty()).unwrap_or_default();
    let display = display.trim_end_matches(".0").replace(|mark: char| !mark.is_alphanumeric(), "-");
    let folder = dirs::runtime_dir().or_else(dirs::cache_dir)?.join("yonder");
    fs::create_dir_all(&folder).ok()?;
    File::create(folder.join(format!("screensaver-{display}.lock"))).ok()
}
