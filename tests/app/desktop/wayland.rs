//! The window and the screensaver under Sway, with no screen.

use std::{
    fs,
    os::unix::{
        fs::{MetadataExt, chown},
        process::CommandExt,
    },
    process::{Command, Stdio},
};

use tempfile::TempDir;

use super::harness::{HOLE, NOBODY, Process, is_gold, linger, until};

const CONFIG: &str = "output HEADLESS-1 mode 480x270 position 0 0\n\
    output HEADLESS-2 mode 480x270 position 480 0\nxwayland disable\ndefault_border none\n";

struct Sway {
    _compositor: Process,
    folder: TempDir,
}

impl Sway {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path();
        fs::write(home.join("config"), CONFIG).unwrap();
        let mut sway = Self::command_in(&folder, "sway", "--unsupported-gpu --config config");
        sway.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman")])
            .envs([("WLR_HEADLESS_OUTPUTS", "2"), ("WLR_LIBINPUT_NO_DEVICES", "1")]);
        // Sway will not run as root.
        if home.metadata().unwrap().uid() == 0 {
            chown(home, Some(NOBODY), Some(NOBODY)).unwrap();
            sway.uid(NOBODY).gid(NOBODY);
        }
        let _compositor = Process(sway.stderr(Stdio::null()).spawn().expect("sway"));
        let sway = Self { _compositor, folder };
        until("Sway answers", || sway.ask("-t get_outputs").contains("HEADLESS-2"));
        sway
    }

    fn command_in(folder: &TempDir, program: &str, arguments: &str) -> Command {
        let (mut command, home) = (Command::new(program), folder.path());
        command.args(arguments.split_whitespace()).current_dir(home);
        command.envs([("XDG_RUNTIME_DIR", home), ("HOME", home), ("SWAYSOCK", &home.join("ipc"))]);
        for name in ["DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "XDG_CONFIG_HOME"] {
            command.env_remove(name);
        }
        command.env("WAYLAND_DISPLAY", "wayland-1");
        command
    }

    fn output(&self, program: &str, arguments: &str) -> Vec<u8> {
        Self::command_in(&self.folder, program, arguments).output().expect(program).stdout
    }

    fn ask(&self, message: &str) -> String {
        String::from_utf8(self.output("swaymsg", message)).unwrap()
    }

    fn start(&self, arguments: &str) -> Process {
        let mut yonder = Self::command_in(&self.folder, env!("CARGO_BIN_EXE_yonder"), arguments);
        Process(yonder.spawn().unwrap())
    }

    fn pixels(&self, monitor: u32) -> Vec<[u8; 3]> {
        let picture = self.output("grim", &format!("-t ppm -o HEADLESS-{monitor} -"));
        picture[picture.len() - 3 * 480 * 270..].as_chunks().0.into()
    }

    fn shows_hole(&self, monitor: u32) -> bool {
        self.pixels(monitor).into_iter().filter(|pixel| is_gold(*pixel)).count() > 200
    }

    fn is_moving(&self, monitor: u32) -> bool {
        let before = self.pixels(monitor);
        linger();
        self.pixels(monitor) != before
    }
}

#[test]
fn a_hidden_window_draws_nothing_and_can_come_back_or_be_closed() {
    let sway = Sway::new();
    sway.ask("focus output HEADLESS-1; workspace home");
    let app = sway.start(&format!("{HOLE} --paused --overlay"));
    until("the black hole shows", || sway.shows_hole(1));
    assert!(!app.is_idle());
    sway.ask("workspace away");
    until("it rests", || app.is_idle());
    sway.ask("workspace home");
    until("it draws again", || !app.is_idle() && sway.is_moving(1));

    sway.ask("workspace away");
    until("it rests", || app.is_idle());
    sway.ask("[app_id=yonder] kill");
    app.ends_cleanly();
}

#[test]
fn a_paused_window_rests() {
    let sway = Sway::new();
    sway.ask("focus output HEADLESS-1");
    let app = sway.start(&format!("{HOLE} --paused"));
    until("the black hole shows", || sway.shows_hole(1));
    until("it rests", || app.is_idle());
}

#[test]
fn one_hidden_monitor_does_not_stall_the_other() {
    let sway = Sway::new();
    let mut saver = sway.start(&format!("{HOLE} --screensaver --only black-hole --speed slow"));
    until("both show the black hole", || sway.shows_hole(1) && sway.shows_hole(2));
    until("the ship flies", || sway.is_moving(1));
    sway.ask("focus output HEADLESS-2; workspace away");
    until("the second is hidden", || !sway.shows_hole(2));
    linger();
    assert!(sway.is_moving(1) && sway.is_moving(1) && saver.is_running());
}
