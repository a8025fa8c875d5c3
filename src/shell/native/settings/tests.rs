use super::*;
use crate::{
    flight::Speed,
    options::{Motion, Quality},
    universe::Kinds,
};

/// A settings file in a folder that lasts as long as the first value does.
fn file(text: &str) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn after_saving(text: &str, setting: Setting) -> String {
    let (_folder, path) = file(text);
    save(&path, setting).unwrap();
    fs::read_to_string(path).unwrap()
}

fn chosen() -> Options {
    Options {
        speed: Speed::Slow,
        only: "comet,black-hole".parse().unwrap(),
        quality: Quality::Medium,
        fps: 30,
        motion: Motion::Reduced,
        captions: false,
        constellations: true,
        sound: false,
        ..default()
    }
}

#[test]
fn the_first_format_is_written_and_read_as_it_always_has_been() {
    const SAVED: &str = include_str!("../../../../tests/data/0.1.0/settings.toml");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/settings.toml");
    assert_eq!(load(&path), (default(), vec![]));
    for setting in [
        Setting::Speed(Speed::Slow),
        Setting::Only(chosen().only),
        Setting::Quality(Quality::Medium),
        Setting::Fps(30),
        Setting::Motion(Motion::Reduced),
        Setting::Captions(false),
        Setting::Constellations(true),
        Setting::Sound(false),
    ] {
        save(&path, setting).unwrap();
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), SAVED);
    assert_eq!(load(&path), (chosen(), vec![]));
    save(&path, Setting::Only(Kinds::ALL)).unwrap();
    assert_eq!(load(&path), (Options { only: Kinds::ALL, ..chosen() }, vec![]));
}

#[test]
fn a_file_as_people_save_it_works() {
    let (_folder, path) = file(
        "\u{feff}# Mine\r\nSpeed = 'SLOW'\r\nonly = [\"Comets\", \"black hole\"]\r\nquality=\" Medium\"\r\n\
         fps = 30.0\r\nmotion = \"Reduced\" # calm\r\ncaptions = \"Off\"\r\nconstellations = 1\r\n\
         sound = False\r\nseed = \"7\"\r\nwarp = 9\r\n[later]\r\nspeed = \"ludicrous\"",
    );
    assert_eq!(load(&path), (chosen(), vec![]));
}

#[test]
fn a_save_changes_only_the_edited_value() {
    let before = "\u{feff}# Mine\r\nFPS  =  24 # film\r\nWarp = TRUE\r\n";
    assert_eq!(after_saving(before, Setting::Fps(120)), before.replace("24", "120"));
    assert_eq!(after_saving(before, Setting::Sound(true)), format!("{before}sound = true\r\n"));
    assert_eq!(after_saving("# No end", Setting::Fps(30)), "# No end\nfps = 30\n");
    assert_eq!(
        after_saving("\u{feff}[a]\nfps = 1", Setting::Fps(30)),
        "\u{feff}fps = 30\n[a]\nfps = 1"
    );
}

#[test]
fn instances_that_save_at_once_keep_each_others_changes() {
    let (_folder, path) = file("");
    std::thread::scope(|scope| {
        let path = &path;
        scope.spawn(move || {
            for fps in 10..=30 {
                save(path, Setting::Fps(fps)).unwrap();
                assert_eq!(load(path).0.fps, fps);
            }
        });
        for is_on in [true, false].repeat(10) {
            save(path, Setting::Sound(is_on)).unwrap();
            assert_eq!(load(path).0.sound, is_on);
        }
    });
}

#[test]
fn a_broken_file_is_reported_with_its_line_and_left_alone() {
    let text = "fps = 30\r\n\r\nspeed = slow\r\n";
    let (_folder, path) = file(text);
    let (options, warnings) = load(&path);
    assert_eq!((options, warnings.len()), (default(), 1));
    assert!(warnings[0].contains("settings.toml: line 3: "), "{warnings:?}");
    assert!(save(&path, Setting::Fps(60)).is_err());
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[test]
fn a_bad_value_is_reported_with_its_line_and_the_rest_apply() {
    let (_folder, path) = file("fps = 30\nspeed = \"warp\"\n");
    let (options, warnings) = load(&path);
    assert_eq!(options, Options { fps: 30, ..default() });
    assert!(
        warnings[0].contains("line 2: speed must") && warnings[0].ends_with("speed = \"slow\"")
    );
}

#[cfg(unix)]
#[test]
fn a_linked_file_stays_linked_and_a_read_only_one_is_not_replaced() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (folder, real) = file("fps = 30\n");
    let link = folder.path().join("link.toml");
    symlink(&real, &link).unwrap();
    save(&link, Setting::Fps(60)).unwrap();
    assert!(link.is_symlink() && fs::read_to_string(&real).unwrap() == "fps = 60\n");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(save(&link, Setting::Fps(120)).is_err() && load(&link).0.fps == 60);
}
