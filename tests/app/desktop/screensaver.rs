//! `--screensaver`, and the window that XScreenSaver gives, on real X servers.

use std::{
    fs,
    os::unix::{
        fs::{MetadataExt, chown},
        process::CommandExt,
    },
    process::Stdio,
    thread::sleep,
    time::Duration,
};

use x11rb::{
    connection::Connection,
    protocol::xproto::{
        ConfigureWindowAux, ConnectionExt, CreateWindowAux, EventMask, WindowClass,
    },
};

use super::harness::*;

const WHITE: u32 = 0xff_ffff;

/// A white window of the test's own.
fn white_window(desktop: &Desktop, [x, y, width, height]: [u16; 4]) -> u32 {
    let (id, white) =
        (desktop.x.generate_id().unwrap(), CreateWindowAux::new().background_pixel(WHITE));
    let class = WindowClass::INPUT_OUTPUT;
    desktop
        .x
        .create_window(
            0,
            id,
            desktop.root(),
            x as i16,
            y as i16,
            width,
            height,
            0,
            class,
            0,
            &white,
        )
        .unwrap();
    desktop.x.map_window(id).unwrap().check().unwrap();
    id
}

fn without_gpu(desktop: &Desktop, arguments: &str) -> Process {
    let (mut command, missing) = (desktop.yonder(arguments), desktop.folder.path().join("none"));
    command.env("VK_ICD_FILENAMES", &missing).env("VK_DRIVER_FILES", &missing);
    Process(command.stderr(Stdio::null()).spawn().unwrap())
}

#[test]
fn the_screensaver_ignores_jitter_and_ends_on_slow_travel_a_key_a_button_or_sigterm() {
    let desktop = Desktop::new();
    let _manager = desktop.start_window_manager();
    let start = || {
        desktop.xdo("mousemove 100 100");
        desktop.open(&format!("{HOLE} --screensaver"))
    };

    let mut saver = start();
    for _ in 0..5 {
        desktop.xdo("mousemove 107 94 sleep 0.1 mousemove 93 105 sleep 0.1 mousemove 100 100");
    }
    linger();
    assert!(saver.is_running() && !desktop.shows_cursor());
    assert!(desktop.share(70..200, 537..545, is_glass) < 0.1, "it has no bar");
    for _ in 0..11 {
        assert!(saver.is_running());
        desktop.xdo("sleep 0.3 mousemove_relative 1 0");
    }
    saver.ends_cleanly();

    for input in ["key Shift_L", "click 3"] {
        let saver = start();
        desktop.xdo(input);
        saver.ends_cleanly();
    }
    let saver = start();
    saver.signal("TERM");
    saver.ends_cleanly();
}

#[test]
fn the_screensaver_covers_monitors_of_mixed_shapes_with_one_trip() {
    let desktop = Desktop::with_monitors(&[("640x360", "0x0"), ("270x480", "640x0")]);
    let _manager = desktop.start_window_manager();
    let white = x11rb::protocol::xproto::ChangeWindowAttributesAux::new().background_pixel(WHITE);
    desktop.x.change_window_attributes(desktop.root(), &white).unwrap();
    desktop.x.clear_area(false, desktop.root(), 0, 0, 0, 0).unwrap().check().unwrap();
    let mut saver = desktop.start(&format!("{HOLE} --screensaver --paused"));
    for (columns, rows) in [(0..640, 0..360), (640..910, 0..480)] {
        let share = |test| desktop.share(columns.clone(), rows.clone(), test);
        until("each shows the black hole", || {
            assert!(saver.is_running(), "nobody dismissed it");
            share(is_gold) > 0.005 && share(|rgb| rgb == [255; 3]) < 0.001
        });
    }
    desktop.xdo("key a");
    saver.ends_cleanly();
}

#[test]
fn a_monitor_that_is_unplugged_and_comes_back_is_drawn_on_again() {
    let desktop = Desktop::with_monitors(&[("400x300", "0x0")]);
    let _manager = desktop.start_window_manager();
    let gold = || desktop.share(0..400, 0..300, is_gold);
    for place in ["--screensaver", "--fullscreen"] {
        until("the last one has gone", || gold() == 0.0);
        let mut app = desktop.start(&format!("{HOLE} --paused --overlay {place}"));
        until("the black hole shows", || gold() > 0.005);
        desktop.output("xrandr", "--fb 400x300 --output DUMMY0 --off");
        linger();
        assert!(!desktop.output("xrandr", "--listactivemonitors").contains("DUMMY0"));
        desktop.output("xrandr", "--output DUMMY0 --mode m0");
        linger();
        until("it is back", || gold() > 0.005);
        assert!(app.is_running(), "{place}");
    }
}

#[test]
fn a_screensaver_that_cannot_draw_stays_up_black_until_dismissed() {
    // With no window manager, and larger than a window is by default.
    let desktop = Desktop::with_monitors(&[("1400x800", "0x0")]);
    let is_black = || desktop.share(0..1400, 0..800, |rgb| rgb == [0; 3]) == 1.0;
    let below = white_window(&desktop, [0, 0, 1400, 800]);
    let mut saver = without_gpu(&desktop, "--screensaver");
    until("it is black", is_black);
    assert!(saver.is_running());
    desktop.xdo("click 1");
    saver.ends_cleanly();

    until("the white window is back", || !is_black());
    let mut hosted = without_gpu(&desktop, &format!("--window-id {below}"));
    until("the host's window is black", is_black);
    assert!(hosted.is_running());
    desktop.x.destroy_window(below).unwrap().check().unwrap();
    hosted.ends_cleanly();
}

#[test]
fn it_draws_in_the_hosts_window_follows_its_size_and_ends_with_it() {
    let desktop = Desktop::new();
    let [named, chosen] =
        [[600, 0, 200, 150], [0, 0, 200, 150]].map(|frame| white_window(&desktop, frame));
    let hosted = |arguments: &str| {
        let mut command = desktop.yonder(&format!("{HOLE} {arguments}"));
        Process(command.env("XSCREENSAVER_WINDOW", format!(" 0x{named:X}")).spawn().unwrap())
    };
    let shows_hole = |columns, rows| desktop.share(columns, rows, is_gold) > 0.01;

    let first = hosted(&format!("--root --paused --window-id {chosen}"));
    until("--window-id wins", || shows_hole(0..200, 0..150));
    assert!(!shows_hole(600..800, 0..150));
    desktop.x.configure_window(chosen, &ConfigureWindowAux::new().width(560).height(560)).unwrap();
    until("it follows a resize", || shows_hole(0..560, 160..560));
    let wanted = desktop.x.get_window_attributes(chosen).unwrap().reply().unwrap().all_event_masks;
    assert!(
        !wanted
            .intersects(EventMask::KEY_PRESS | EventMask::BUTTON_PRESS | EventMask::POINTER_MOTION)
    );
    desktop.x.destroy_window(chosen).unwrap().check().unwrap();
    first.ends_cleanly();

    let second = hosted("-root");
    until("-root finds the named window", || shows_hole(600..800, 0..150));
    second.signal("TERM");
    second.ends_cleanly();
    let gone = desktop.yonder(&format!("--window-id {chosen:#x}")).output().unwrap();
    assert!(
        gone.status.code() == Some(1) && gone.stderr.starts_with(b"yonder: there is no window")
    );
}

#[test]
fn no_time_passes_while_the_host_has_it_stopped() {
    let desktop = Desktop::new();
    let window = white_window(&desktop, [0, 0, 160, 90]);
    let hosted = desktop.start(&format!("{HOLE} --window-id {window:#x}"));
    let gold = || desktop.share(0..160, 0..90, is_gold);
    until("the black hole shows", || gold() > 0.01);
    // Each stop is too short to be taken for a sleep, and together they are longer than the pass.
    for _ in 0..45 {
        hosted.signal("STOP");
        sleep(Duration::from_millis(700));
        hosted.signal("CONT");
        sleep(Duration::from_millis(80));
    }
    assert!(gold() > 0.01, "the ship has flown on");
}

#[test]
fn xscreensaver_runs_it_with_the_options_in_its_settings_page() {
    let desktop = Desktop::new();
    let page = fs::read_to_string("assets/desktop/xscreensaver.xml").unwrap();
    let arguments = page.split(" arg").skip(1).map(|rest| rest.split('"').nth(1).unwrap());
    let arguments = Vec::from_iter(arguments.map(|argument| argument.replace('%', "30"))).join(" ");
    assert!(arguments.contains("--root") && arguments.contains("--speed slow"), "{arguments}");
    let (home, copy) = (desktop.folder.path(), desktop.folder.path().join("yonder"));
    fs::copy(env!("CARGO_BIN_EXE_yonder"), &copy).unwrap();
    let program = format!("{} {arguments} --tour=off --seed 1 --at 10.5", copy.display());
    let settings =
        format!("mode: one\nselected: 0\nfade: False\nunfade: False\nprograms: {program} \\n\n");
    fs::write(home.join(".xscreensaver"), settings).unwrap();

    let mut daemon = desktop.command("xscreensaver", "--no-splash");
    // XScreenSaver runs nothing for root, so a tester who is root runs it as an ordinary user.
    if home.metadata().unwrap().uid() == 0 {
        chown(home, Some(NOBODY), Some(NOBODY)).unwrap();
        daemon.uid(NOBODY).gid(NOBODY);
    }
    let _daemon =
        Process(daemon.current_dir(home).stderr(Stdio::null()).spawn().expect("xscreensaver"));
    let activate = || desktop.command("xscreensaver-command", "--activate").output().unwrap();
    until("XScreenSaver answers", || activate().status.success());
    until("the black hole shows", || desktop.shows_hole());
    desktop.output("xscreensaver-command", "--deactivate");
    until("and stops it", || desktop.share(0..WIDTH, 0..HEIGHT, is_gold) == 0.0);
    desktop.output("xscreensaver-command", "--exit");
}
