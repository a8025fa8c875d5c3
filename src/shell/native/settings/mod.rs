//! The settings file, which people may also edit by hand and keep among their dotfiles.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    ops::Range,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use toml_edit::{Document, Item, Value};

use super::draft::draft_in;
use crate::{
    moment::FrameSystems,
    options::{Options, Setting},
    shell::keeping::Choices,
};

pub(super) fn path() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("yonder").join("settings.toml"))
}

pub(super) fn plugin(app: &mut App) {
    let keep = |mut choices: Choices| {
        choices.keep(|setting| {
            let path = path().ok_or("there is no folder for them")?;
            save(&path, setting).map_err(|error| format!("{}: {error}", path.display()))
        });
    };
    app.add_systems(Update, keep.in_set(FrameSystems::Obey));
}

/// The defaults with what the file sets, and a warning for each thing in it that cannot be used.
pub(super) fn load(path: &Path) -> (Options, Vec<String>) {
    let mut options = Options::default();
    let problems = match read(path) {
        Ok((text, file)) => (file.iter())
            .filter_map(|(name, item)| {
                let bad = options.apply_saved(name, &text_of(item)).err()?;
                let (line, example) = (line_of(&text, item.span()), literal(bad.example));
                Some(format!(
                    "line {line}: {}; for example {} = {example}",
                    bad.complaint(),
                    bad.name
                ))
            })
            .collect(),
        Err(error) => vec![format!("{error}. Using the defaults")],
    };
    (options, problems.iter().map(|problem| format!("{}: {problem}", path.display())).collect())
}

/// The file's text, and what it says.
fn read(path: &Path) -> io::Result<(String, Document<String>)> {
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        other => other?,
    };
    // TOML has no `False`, and neither names nor values here depend on case. No byte moves.
    match Document::parse(text.clone()).or_else(|_| Document::parse(text.to_ascii_lowercase())) {
        Ok(file) => Ok((text, file)),
        Err(error) => Err(io::Error::other(format!(
            "line {}: {}",
            line_of(&text, error.span()),
            error.message()
        ))),
    }
}

fn line_of(text: &str, span: Option<Range<usize>>) -> usize {
    1 + text[..span.unwrap_or_default().start].matches('\n').count()
}

/// A TOML value as the option's grammar has it, so that `30`, `"30"` and a list of kinds all work.
fn text_of(item: &Item) -> String {
    match item.as_value() {
        Some(Value::String(text)) => text.value().clone(),
        Some(Value::Integer(number)) => number.value().to_string(),
        Some(Value::Float(number)) => number.value().to_string(),
        Some(Value::Boolean(switch)) => switch.value().to_string(),
        Some(Value::Array(list)) => {
            Vec::from_iter(list.iter().map(|each| text_of(&each.clone().into()))).join(",")
        }
        _ => format!("a {}", item.type_name()),
    }
}

/// Numbers and switches are written bare, and words in quotes.
fn literal(text: &str) -> Value {
    text.parse().unwrap_or_else(|_| text.into())
}

/// Changes the bytes of one value in the file as it is now, and no others.
fn save(path: &Path, setting: Setting) -> io::Result<()> {
    let folder = path.parent().expect("it is in Yonder's folder");
    fs::create_dir_all(folder)?;
    // Another instance may be saving too.
    let lock = File::create(folder.join(".lock"))?;
    lock.lock()?;

    let (name, value) = setting.entry();
    let ((mut text, file), value) = (read(path)?, literal(&value).to_string());
    // As when it is read, the last spelling of a name wins.
    match file.iter().filter(|(key, _)| key.eq_ignore_ascii_case(name)).last() {
        Some((_, Item::Value(old))) => {
            text.replace_range(old.span().expect("it was parsed"), &value)
        }
        Some(_) => return Err(io::Error::other(format!("{name} is a table there"))),
        None => add_line(&mut text, &file, &format!("{name} = {value}")),
    }

    // A link is followed, not replaced.
    let target = path.canonicalize().unwrap_or(path.into());
    let mut draft = draft_in(target.parent().expect("it is a file"))?;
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
fn add_line(text: &mut String, file: &Document<String>, line: &str) {
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let body = text.trim_start_matches('\u{feff}');
    if file.iter().any(|(_, item)| !item.is_value()) {
        text.insert_str(text.len() - body.len(), &format!("{line}{newline}"));
    } else {
        let gap = if body.is_empty() || body.ends_with('\n') { "" } else { newline };
        text.extend([gap, line, newline]);
    }
}

#[cfg(test)]
mod tests;
