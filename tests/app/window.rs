//! The real window, under Xvfb and a window manager, driven by real key presses and clicks.

use std::{
    fs,
    io::{BufRead, BufReader},
    ops::Range,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use tempfile::TempDir;
use yonder::{options::Options, universe::Encounter};

use crate::rig::SEED;

const WIDTH: usize = 800;
const HEIGHT: usize = 600;

/// A process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Asked politely, Xvfb removes its lock file.
        Command::new("kill").arg(self.0.id().to_string()).stderr(Stdio::null()).status().ok();
        self.0.wait().ok();
    }
}

struct Desktop {
    display: String,
    _server: Process,
    folder: TempDir,
}

impl Desktop {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-noreset",
            "-screen",
            "0",
            &format!("{WIDTH}x{HEIGHT}x24"),
            "-fbdir",
        ]);
        let mut server =
            Process(server.arg(folder.path()).stdout(Stdio::piped()).spawn().expect("Xvfb"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), folder, _server: server }
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY");
        // Keeps the tester's own desktop and its settings out of it.
        command.env("XDG_RUNTIME_DIR", self.folder.path()).env("HOME", self.folder.path());
        command.env_remove("DBUS_SESSION_BUS_ADDRESS");
        command
    }

    fn output(&self, program: &str, arguments: &str) -> String {
        String::from_utf8(self.command(program, arguments).output().expect(program).stdout).unwrap()
    }

    fn xdo(&self, arguments: &str) -> String {
        self.output("xdotool", arguments)
    }

    /// Presses C, and reads the link that lands on an emptied clipboard.
    fn copy_link(&self) -> Options {
        let mut emptier = self.command("xclip", "-selection clipboard");
        emptier
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .expect("xclip");
        let clipboard = || self.output("xclip", "-selection clipboard -out");
        until("the clipboard is empty", || clipboard().is_empty());
        self.xdo("key c");
        until("C copies a link", || !clipboard().is_empty());
        let mut options = Options::default();
        options.apply_link(&clipboard()).unwrap();
        options
    }

    /// The share of a rectangle of the screen whose red, green and blue pass `test`.
    fn share(&self, columns: Range<usize>, rows: Range<usize>, test: fn([u8; 3]) -> bool) -> f64 {
        let dump = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = dump[dump.len() - 4 * WIDTH * HEIGHT..].as_chunks::<4>().0;
        let area: Vec<_> = rows.flat_map(|row| &pixels[row * WIDTH..][columns.clone()]).collect();
        area.iter().filter(|[blue, green, red, _]| test([*red, *green, *blue])).count() as f64
            / area.len() as f64
    }
}

/// Whether a pixel is the colour of a control over dark sky.
fn is_glass([red, green, blue]: [u8; 3]) -> bool {
    (11..26).contains(&red) && green > red && blue > red + 4 && blue < 34
}

#[track_caller]
fn until(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "timed out waiting until {what}");
        sleep(Duration::from_millis(150));
    }
}

#[test]
fn the_window_flies_and_obeys_its_keys_and_controls() {
    let desktop = Desktop::new();
    let _manager = Process(
        desktop
            .command("openbox", "")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("openbox"),
    );
    until("the window manager runs", || !desktop.xdo("get_num_desktops").is_empty());
    let mut app = Process(
        desktop.command(env!("CARGO_BIN_EXE_yonder"), "?seed=1 --size 400x300").spawn().unwrap(),
    );

    let passes = |leg| {
        desktop.xdo("getactivewindow getwindowname").starts_with(&Encounter::new(SEED, leg).name)
    };
    let is_sized = |size: &str| desktop.xdo("getactivewindow getwindowgeometry").contains(size);
    until("the window opens", || passes(0) && is_sized("400x300"));
    until("the ship flies", || desktop.copy_link().at.unwrap().progress > 0.0);

    desktop.xdo("key space");
    let paused = desktop.copy_link();
    desktop.xdo("key ctrl+n key alt+n");
    sleep(Duration::from_secs(1));
    assert_eq!(desktop.copy_link(), paused, "it is paused, and chords are not shortcuts");

    desktop.xdo("key Right Right Right Left");
    until("the arrows skip", || desktop.copy_link().at.unwrap().to_string() == "1.5" && passes(1));

    desktop.xdo("key f");
    until("F fills the screen", || is_sized("800x600"));
    let shows = |columns, rows| desktop.share(columns, rows, is_glass) > 0.6;
    let (bar, help, overlay) =
        (|| shows(70..200, 537..545), || shows(450..540, 120..220), || shows(620..700, 25..80));
    desktop.xdo("mousemove 100 100");
    let cursor = || desktop.share(100..108, 100..112, |[red, ..]| red > 200) > 0.08;
    until("the controls show", bar);
    until("the cursor shows", cursor);
    until("the controls and the cursor hide", || !bar() && !cursor());
    assert!(!help() && !overlay());

    let caption = || desktop.share(36..200, 380..460, |[red, ..]| red > 130) > 0.02;
    until("the caption names the nebula", caption);
    desktop.xdo("key i");
    until("I turns it off", || !caption());

    desktop.xdo("key p key question");
    until("P, ? and any key show theirs", || overlay() && help() && bar());
    desktop.xdo("mousemove 128 556 sleep 1 click 1");
    until("the bar's Next button skips", || passes(2));
    desktop.xdo("key Left key Escape key P");
    until("Esc and P hide theirs", || !overlay() && !help());
    assert!(is_sized("800x600"), "the first Esc only closes the panel");
    desktop.xdo("key Escape");
    until("Esc leaves fullscreen", || is_sized("400x300"));

    // The window is in the middle of the screen, and the wheel goes to what is under the mouse.
    desktop.xdo("mousemove 400 280 click --repeat 3 --delay 20 5");
    until("the wheel zooms out, and it snaps to the room", || desktop.copy_link().depth == 4.0);
    desktop.xdo("key d");
    let is_selected = |[red, green, blue]: [u8; 3]| {
        red < 20 && (75..110).contains(&green) && (110..150).contains(&blue)
    };
    until("D selects the date", || desktop.share(200..600, 150..470, is_selected) > 0.005);
    desktop.xdo("type 1969-07-20T20:17");
    desktop.xdo("key Return");
    until("Enter sets it", || {
        desktop.xdo("key c");
        desktop.output("xclip", "-selection clipboard -out").contains("1969")
    });
    let typed = desktop.copy_link();
    assert_eq!(
        (typed.utc, typed.depth),
        ("1969-07-20T20:17".parse().ok(), 4.0),
        "digits went to the field"
    );
    desktop.xdo("key g sleep 1 key Escape key plus");
    until("it runs on without an audio device, and + zooms in", || {
        desktop.copy_link().depth == 5.0
    });

    desktop.xdo("key n");
    assert_ne!(desktop.copy_link().seed, Some(SEED));
    desktop.xdo("key alt+F4");
    assert!(app.0.wait().unwrap().success());
}
