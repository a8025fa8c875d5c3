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

fn after_saving(text: &str, name: &str, value: &str) -> String {
    let (_folder, path) = file(text);
    save(&path, name, value).unwrap();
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
    const SAVED: &str = include_str!("../../../../../tests/data/0.1.0/settings.toml");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/settings.toml");
    assert_eq!(load(&path), (default(), vec![]));
    for name in "speed only quality fps motion captions constellations sound".split(' ') {
        save(&path, name, &Spec::named(name).unwrap().text(&chosen()).unwrap()).unwrap();
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), SAVED);
    assert_eq!(load(&path), (chosen(), vec![]));
    save(&path, "only", "all").unwrap();
    assert_eq!(load(&path), (Options { only: Kinds::ALL, ..chosen() }, vec![]));
}

#[test]
fn a_file_as_people_save_it_works() {
    let (_folder, path) = file(
        "\u{feff}# Mine\r\nSpeed = 'SLOW'\r\nonly = [\"Comets\", \"black hole\"]\r\nquality=\" Medium\"\r\n\
         fps = 30.0\r\nmotion = \"Reduced\" # calm\r\ncaptions = \"Off\"\r\nconstellations = 1\r\n\
         sound = False\r\nwarp = 9\r\n[later]\r\nseed = \"\"\"\r\nfps = 1\r\n\"\"\"",
    );
    assert_eq!(load(&path), (chosen(), vec![]));
}

#[test]
fn a_save_changes_only_the_edited_value() {
    let before = "\u{feff}# Mine\r\nFPS  =  24 # film\r\nWarp = TRUE\r\n";
    assert_eq!(after_saving(before, "fps", "120"), before.replace("24", "120"));
    assert_eq!(after_saving(before, "sound", "true"), format!("{before}sound = true\r\n"));
    assert_eq!(after_saving("# No end", "fps", "30"), "# No end\nfps = 30\n");
    assert_eq!(after_saving("\u{feff}[a]\nfps = 1", "fps", "30"), "\u{feff}fps = 30\n[a]\nfps = 1");
}

#[test]
fn instances_that_save_at_once_keep_each_others_changes() {
    let (_folder, path) = file("");
    std::thread::scope(|scope| {
        let path = &path;
        scope.spawn(move || {
            for fps in 10..=30 {
                save(path, "fps", &fps.to_string()).unwrap();
                assert_eq!(load(path).0.fps, fps);
            }
        });
        for is_on in [true, false].repeat(10) {
            save(path, "sound", &is_on.to_string()).unwrap();
            assert_eq!(load(path).0.sound, is_on);
        }
    });
}

#[test]
fn a_slip_is_reported_with_its_line_and_costs_no_other() {
    for slip in [
        "speed: slow",
        "speed slow",
        "speed =",
        "// a comment",
        "<<<<<<< HEAD",
        "[yonder",
        "speed = {",
        "speed = \"\"\"",
        "only = [",
        "caf\u{fffd} = 1",
    ] {
        let text = format!("fps = 30\r\n\r\n{slip}\r\nmotion = \"reduced\"\r\nsound = false\r\n");
        let (_folder, path) = file(&text);
        let (options, warnings) = load(&path);
        let rest = Options { fps: 30, motion: Motion::Reduced, sound: false, ..default() };
        assert_eq!((options, warnings.len()), (rest, 1), "{slip}: {warnings:?}");
        assert!(warnings[0].contains("settings.toml: line 3: "), "{warnings:?}");
        assert_eq!(after_saving(&text, "sound", "true"), text.replace("false", "true"));
    }
}

#[test]
fn a_slip_whose_meaning_is_plain_costs_nothing_and_saving_mends_it() {
    for slip in ["planet, comet", "[planet, comet]", "“planet,comet”", "[\"planet\", \"comet\""]
    {
        let text = format!("only = {slip} # mine\nfps = 20\nfps = 30\n");
        let (_folder, path) = file(&text);
        let (options, warnings) = load(&path);
        assert_eq!((options.only.to_string().as_str(), options.fps), ("planet,comet", 30));
        assert!(warnings.len() == 1 && warnings[0].contains("line 1: only was understood"));
        assert_eq!(after_saving(&text, "only", "all"), text.replace(slip, "\"all\""));
    }
}

#[test]
fn a_list_may_run_over_several_lines() {
    let text = "only = [\n  \"comet\", # tails\n  \"star\",\n]\nfps = 1\n";
    let (_folder, path) = file(text);
    let (options, warnings) = load(&path);
    assert!(options.only.to_string() == "comet,star" && warnings[0].contains("line 5: fps"));
    assert_eq!(after_saving(text, "only", "all"), "only = \"all\"\nfps = 1\n");
}

#[test]
fn a_setting_that_is_misspelt_or_misplaced_is_mentioned() {
    let (_folder, path) = file("sped = \"slow\"\nseed = 7\n[yonder]\nfps = 30\n");
    let (options, warnings) = load(&path);
    assert_eq!((options, warnings.len()), (default(), 3));
    let expected = ["1: sped is not a setting; did you mean speed?", "line 2: seed", "line 4: fps"];
    assert!(warnings.iter().zip(expected).all(|(said, part)| said.contains(part)), "{warnings:?}");
}

#[test]
fn a_file_in_another_encoding_is_read_and_never_spoilt() {
    let wide = "\u{feff}fps = 30\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [wide, b"# caf\xe9\nfps = 30\n".to_vec()] {
        let (_folder, path) = file("");
        fs::write(&path, &bytes).unwrap();
        assert_eq!(load(&path), (Options { fps: 30, ..default() }, vec![]));
        assert!(save(&path, "fps", "60").is_err() && fs::read(path).unwrap() == bytes);
    }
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
    save(&link, "fps", "60").unwrap();
    assert!(link.is_symlink() && fs::read_to_string(&real).unwrap() == "fps = 60\n");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(save(&link, "fps", "120").is_err() && load(&link).0.fps == 60);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_that_is_not_there_yet_is_followed() {
    let folder = tempfile::tempdir().unwrap();
    let [link, second] = ["settings.toml", "second"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("second", &link).unwrap();
    std::os::unix::fs::symlink("dotfiles/yonder.toml", &second).unwrap();
    save(&link, "fps", "30").unwrap();
    assert!(link.is_symlink() && second.is_symlink());
    assert_eq!(fs::read(folder.path().join("dotfiles/yonder.toml")).unwrap(), b"fps = 30\n");
}
