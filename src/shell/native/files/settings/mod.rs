//! The settings file, which people may also edit by hand and keep among their dotfiles.

mod statements;

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use toml_edit::Value;

use self::statements::{Statement, statements};
use super::draft::{draft_beside, final_target};
use crate::{
    moment::FrameSystems,
    options::{Options, Spec},
    shell::keeping::Choices,
};

/// A file with more wrong than this is some other kind of file.
const MOST_WARNINGS: usize = 8;

pub fn path() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("yonder").join("settings.toml"))
}

pub fn plugin(app: &mut App) {
    let keep = |mut choices: Choices| {
        let saved = || path().map(|path| load(&path).0).unwrap_or_default();
        choices.keep(saved, |name, value| {
            let path = path().ok_or("there is no folder for them")?;
            save(&path, name, value).map_err(|error| format!("{}: {error}", path.display()))
        });
    };
    app.add_systems(Update, keep.in_set(FrameSystems::Intents));
}

/// The defaults with what the file sets, and a warning for each thing in it that cannot be used.
pub fn load(path: &Path) -> (Options, Vec<String>) {
    let mut options = Options::default();
    let problems: Vec<_> = match or_empty(fs::read(path)) {
        Ok(bytes) => (statements(&encoding_rs::UTF_8.decode(&bytes).0).into_iter())
            .filter_map(|it| Some(format!("line {}: {}", it.line, apply(&mut options, &it)?)))
            .collect(),
        Err(error) => vec![format!("{error}. Using the defaults")],
    };
    let warning = |problem| format!("{}: {problem}", path.display());
    (options, problems.iter().take(MOST_WARNINGS).map(warning).collect())
}

fn or_empty<T: Default>(read: io::Result<T>) -> io::Result<T> {
    match read {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(default()),
        other => other,
    }
}

/// Applies as much of `statement` as it can, and returns what is wrong with it.
fn apply(options: &mut Options, statement: &Statement) -> Option<String> {
    let Statement { name, value, is_in_table, slip, .. } = statement;
    let Some(spec) = Spec::saved().find(|spec| spec.name.eq_ignore_ascii_case(name)) else {
        return Spec::remark_on_unsaved(name).filter(|_| !is_in_table).or(slip.clone());
    };
    if *is_in_table {
        return Some(format!("{name} is ignored: settings go above any [table]"));
    }
    let example = format!("for example {} = {}", spec.name, literal(spec.example));
    match spec.apply(options, value.as_ref().map_or("a table", |(text, _)| text)) {
        Err(bad) => Some(format!("{}; {example}", bad.complaint())),
        Ok(()) => {
            slip.as_ref().map(|_| format!("{name} was understood, but is not TOML; {example}"))
        }
    }
}

/// Numbers and switches are written bare, and words in quotes.
fn literal(text: &str) -> Value {
    text.parse().unwrap_or_else(|_| text.into())
}

/// Changes the bytes of one value in the file as it is now, and no others.
pub fn save(path: &Path, name: &str, value: &str) -> io::Result<()> {
    let folder = path.parent().expect("it is in Yonder's folder");
    fs::create_dir_all(folder)?;
    // Another instance may be saving too.
    let lock = File::create(folder.join(".lock"))?;
    lock.lock()?;

    let (mut text, value) = (or_empty(fs::read_to_string(path))?, literal(value).to_string());
    let statements = statements(&text);
    // As when it is read, the last one of a name wins.
    let is_named = |it: &&Statement| it.name.eq_ignore_ascii_case(name);
    match statements.iter().filter(|it| !it.is_in_table || it.value.is_none()).rfind(is_named) {
        Some(Statement { value: Some((_, old)), .. }) => text.replace_range(old.clone(), &value),
        Some(_) => return Err(io::Error::other(format!("{name} is a table there"))),
        None => {
            let has_table = statements.iter().any(|it| it.is_in_table);
            add_line(&mut text, has_table, &format!("{name} = {value}"));
        }
    }

    let target = final_target(path)?;
    fs::create_dir_all(target.parent().expect("it is a file"))?;
    let mut draft = draft_beside(&target)?;
    if let Ok(permissions) = target.metadata().map(|existing| existing.permissions()) {
        if permissions.readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        draft.as_file().set_permissions(permissions)?;
    }
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(())
}

/// Adds `line` at the end, or at the start if at the end it would belong to a table.
fn add_line(text: &mut String, has_table: bool, line: &str) {
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let body = text.trim_start_matches('\u{feff}');
    if has_table {
        text.insert_str(text.len() - body.len(), &format!("{line}{newline}"));
    } else {
        let gap = if body.is_empty() || body.ends_with('\n') { "" } else { newline };
        text.extend([gap, line, newline]);
    }
}

#[cfg(test)]
mod tests;
