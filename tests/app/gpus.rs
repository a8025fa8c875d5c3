//! GPUs that fail at the start, and surfaces that are lost later.

use std::{
    env,
    path::Path,
    process::{Command, Stdio},
};

use crate::{
    commands::{outcome, read_png, yonder},
    desktop::*,
};

/// Adds SwiftShader to the drivers. Which of the two comes first is the loader's choice.
fn with_two_gpus(command: &mut Command) -> &mut Command {
    let second = env::var("SWIFTSHADER_ICD").expect("scripts/test sets SWIFTSHADER_ICD");
    assert!(Path::new(&second).exists(), "{second}");
    command.env("VK_ICD_FILENAMES", format!("{}:{second}", env::var("VK_ICD_FILENAMES").unwrap()))
}

const GPUS: [&str; 2] = ["llvmpipe", "SwiftShader"];

#[test]
fn when_either_gpu_is_lost_at_the_start_the_window_opens_on_the_other() {
    let desktop = Desktop::new();
    let _manager = desktop.start_window_manager();
    for broken in GPUS {
        until("the last one has gone", || !desktop.shows_hole());
        let mut command = desktop.yonder(&format!("{HOLE} --paused --size 400x300"));
        with_two_gpus(&mut command).env("YONDER_BROKEN_GPU", broken).stderr(Stdio::null());
        let mut app = Process(command.spawn().unwrap());
        until("the black hole shows", || {
            assert!(app.is_running(), "with {broken} broken");
            desktop.shows_hole()
        });
    }
}

#[test]
fn and_so_does_a_shot() {
    let folder = tempfile::tempdir().unwrap();
    let shot = |broken: &str| {
        let mut command = yonder(folder.path(), &format!("shot a.png {HOLE} --size 96x54 --force"));
        outcome(with_two_gpus(&mut command).env("YONDER_BROKEN_GPU", broken))
    };
    for broken in GPUS {
        assert_eq!(shot(broken).status, 0, "with {broken} broken");
        assert!(read_png(&folder.path().join("a.png")).2.into_iter().any(is_gold));
    }
    assert_eq!(shot("").status, 1, "both are broken");
}

#[test]
fn after_a_lost_surface_the_window_opens_again() {
    let desktop = Desktop::new();
    let _manager = desktop.start_window_manager();
    let mut app = desktop.open(&format!("{HOLE} --paused --overlay --size 400x300"));
    desktop.xdo("getactivewindow windowclose");
    until("the picture goes", || !desktop.shows_hole());
    until("and comes back", || desktop.shows_hole());
    assert!(app.is_running());
}
