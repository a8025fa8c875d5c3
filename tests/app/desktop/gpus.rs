//! GPUs that fail at the start, and surfaces that are lost later.

use std::{
    env,
    path::Path,
    process::{Command, Stdio},
};

use crate::{
    commands::{outcome, read_png, yonder},
    desktop::harness::*,
};

/// Adds SwiftShader to the drivers. Which of the two comes first is the loader's choice.
fn with_two_gpus(command: &mut Command) -> &mut Command {
    let second = env::var("SWIFTSHADER_ICD").expect("scripts/test sets SWIFTSHADER_ICD");
    assert!(Path::new(&second).exists(), "{second}");
    command.env("VK_ICD_FILENAMES", format!("{}:{second}", env::var("VK_ICD_FILENAMES").unwrap()))
}

const GPUS: [&str; 2] = ["llvmpipe", "SwiftShader"];

/// SwiftShader cannot present to a window of `winit`'s, so this draws on the root window.
#[test]
fn when_either_gpu_is_lost_at_the_start_the_other_takes_over() {
    for broken in GPUS {
        let desktop = Desktop::new();
        let mut command = desktop.yonder(&format!("{HOLE} --paused --root"));
        with_two_gpus(&mut command).env("YONDER_BROKEN_GPU", broken).stderr(Stdio::null());
        let _app = Process(command.spawn().unwrap());
        until(&format!("it draws with {broken} broken"), || desktop.shows_hole());
    }
}

#[test]
fn a_shot_is_made_on_whichever_gpu_works() {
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
    app.signal("USR2");
    until("the picture goes", || !desktop.shows_hole());
    until("and comes back", || desktop.shows_hole());
    assert!(app.is_running());
}
