//! Reads TOML one statement at a time, so that a slip costs no more than its own line.
//!
//! The recovering parser of the `toml` crate is not enough. It drops the rest of the file after a
//! line with no `=`, and after a bracket that is not closed.

use std::ops::Range;

use toml_edit::{Document, Item, TomlError, Value};

/// No value that runs over more lines than this is looked for.
const LONGEST_VALUE_LINES: usize = 200;
/// What opens a value that may run over several lines.
const OPENINGS: [&str; 4] = ["[", "{", "\"\"\"", "'''"];
/// What people put round words, or leave open.
const QUOTES: [char; 8] = ['"', '\'', '“', '”', '‘', '’', '[', ']'];

/// A name with its value, a table's header, or a line that is neither.
pub(super) struct Statement {
    /// The number of the line on which the statement starts, from 1.
    pub line: usize,
    /// Empty if there is no telling.
    pub name: String,
    /// The value as an option's grammar has it, and where it is in the file. A table has none.
    pub value: Option<(String, Range<usize>)>,
    /// Whether it is a table's header, or comes after one.
    pub is_in_table: bool,
    /// Why it is not TOML. The name and the value are then what it seems to mean.
    pub slip: Option<String>,
}

pub(super) fn statements(text: &str) -> Vec<Statement> {
    let ends = text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some(*end)
    });
    let bounds = Vec::from_iter([0].into_iter().chain(ends));
    let (mut found, mut lines_read, mut is_in_table) = (Vec::new(), 0, false);
    while let Some(&[start, end]) = bounds.get(lines_read..lines_read + 2) {
        let (line, own) = (lines_read + 1, &text[start..end]);
        let may_go_on = OPENINGS.iter().any(|opening| own.contains(opening));
        let longer = bounds.iter().enumerate().skip(line + 1).take(LONGEST_VALUE_LINES);
        let parsed = parse(own).map(|document| (line, document)).or_else(|error| {
            let whole = |(last, end): (_, &usize)| Some((last, parse(&text[start..*end]).ok()?));
            longer.take_while(|_| may_go_on).find_map(whole).ok_or(error)
        });
        lines_read = parsed.as_ref().map_or(line, |(last, _)| *last);
        let (name, value, slip) = match parsed {
            Ok((_, document)) => {
                let Some((name, item)) = document.iter().next() else { continue };
                is_in_table |= own.trim_start_matches(['\u{feff}', ' ', '\t']).starts_with('[');
                (name.into(), value_of(item), None)
            }
            Err(error) => {
                let (name, value) = meaning(own).unzip();
                (name.unwrap_or_default(), value, Some(error.message().into()))
            }
        };
        let value = value.map(|(text, span)| (text, start + span.start..start + span.end));
        found.push(Statement { line, name, value, is_in_table, slip });
    }
    found
}

/// TOML has no `False`, and neither names nor values here depend on case. No byte moves.
fn parse(text: &str) -> Result<Document<String>, TomlError> {
    Document::parse(text.to_owned()).or_else(|_| Document::parse(text.to_ascii_lowercase()))
}

fn value_of(item: &Item) -> Option<(String, Range<usize>)> {
    Some((text_of(item.as_value()?), item.span()?))
}

/// So that `30`, `"30"` and a list of kinds all work.
fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        Value::Integer(number) => number.value().to_string(),
        Value::Float(number) => number.value().to_string(),
        Value::Boolean(switch) => switch.value().to_string(),
        Value::Array(list) => Vec::from_iter(list.iter().map(text_of)).join(","),
        _ => format!("a {}", value.type_name()),
    }
}

/// The name and the value of a `line` that is not TOML, such as `speed = slow`.
fn meaning(line: &str) -> Option<(String, (String, Range<usize>))> {
    let (name, rest) = line.split('#').next()?.split_once('=')?;
    let start = name.len() + 1 + rest.len() - rest.trim_start().len();
    let value = Some(rest.trim()).filter(|value| !value.replace(QUOTES, "").is_empty())?;
    let name = name.trim_start_matches('\u{feff}').trim();
    Some((name.into(), (value.replace(QUOTES, ""), start..start + value.len())))
}
