//! Dates as people write them.
//!
//! `jiff` reads the text in every form listed here. Text with one reading is taken, and text with
//! two is refused, so nothing is guessed. A zone is UTC or an offset: the rules of named zones would
//! add a database to the download.

use jiff::{
    Timestamp,
    civil::{Date, Time},
    fmt::strtime::BrokenDownTime,
    tz::Offset,
};
use unicode_normalization::UnicodeNormalization;

/// Stands between words. `jiff` skips real spaces, and would read `18 17` as it does `1817`.
const GAP: char = '_';
const WEEKDAYS: [&str; 3] = ["", "%A_", "%a_"];
/// Each is tried with each of [`DAY_SEPARATORS`] for its spaces.
const DAYS: [&str; 9] = [
    "%Y %m %d", "%Y %B %d", "%Y %b %d", "%d %m %Y", "%m %d %Y", "%d %B %Y", "%d %b %Y", "%B %d %Y",
    "%b %d %Y",
];
const DAY_SEPARATORS: [&str; 4] = ["-", "/", ".", "_"];
const TIMES: [&str; 9] =
    ["%I:%M:%S%p", "%I:%M%p", "%I%p", "%H:%M:%S%.f", "%H:%M", "%H%M%S.%f", "%H%M%S", "%H%M", "%H"];
/// Forms without separators, and the digits that each must have.
const COMPACT: [(&str, usize); 3] = [("%Y%m%d", 8), ("%H%M%S", 6), ("%H%M", 4)];
const NAMES_OF_UTC: [&str; 4] = ["utc", "gmt", "ut", "z"];
/// The offsets that are in use anywhere.
const OFFSETS_S: std::ops::RangeInclusive<i32> = -12 * 3600..=14 * 3600;

const UNREADABLE: &str = "must be now, or a real day from 1950 to 2050, with a time if you like";
const AMBIGUOUS: &str = "is ambiguous: either number could be the month, so put the year first";

/// The instant that `text` names, or what is wrong with it.
pub(super) fn instant(text: &str) -> Result<Timestamp, String> {
    let text = text.trim();
    if let Some(iso) = text.parse().ok().filter(|_| !text.contains(' ')) {
        return Ok(iso);
    }
    let plain = plain_words(text);
    let days = days(&plain);
    let &(day, rest) = days.first().ok_or(UNREADABLE)?;
    if days.iter().any(|(other, _)| *other != day) {
        return Err(AMBIGUOUS.into());
    }
    let (time, zone) = time_and_zone(rest).ok_or(UNREADABLE)?;
    let offset = offset(zone).ok_or_else(|| zone_problem(text, zone))?;
    offset.to_timestamp(day.to_datetime(time)).or(Err(UNREADABLE.into()))
}

/// In lower case, with a [`GAP`] between words, and without what only helps a sentence along.
fn plain_words(text: &str) -> String {
    let text = text.nfkc().collect::<String>().to_lowercase();
    let text = text.replace('−', "-").replace("a.m", "am").replace("p.m", "pm");
    // ISO 8601, and many logs, put a comma before a fraction of a second.
    let text = match text.rsplit_once(',') {
        Some((time, rest))
            if time.matches(':').count() == 2 && rest.starts_with(char::is_numeric) =>
        {
            format!("{time}.{rest}")
        }
        _ => text,
    };
    let mut plain = String::new();
    for word in text.split([' ', '\t', ',']).map(|word| word.trim_end_matches('.')) {
        let number = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending));
        match number.filter(|number| number.parse::<u8>().is_ok()).unwrap_or(word) {
            "" | "at" | "of" | "the" | "t" => {}
            "am" | "pm" => plain += word,
            "sept" => plain += "_sep",
            word => plain.extend([GAP].into_iter().chain(word.chars())),
        }
    }
    plain.trim_start_matches(GAP).into()
}

/// What `format` reads at the start of `text`, and the rest.
fn read<'a>(format: &str, text: &'a str) -> Option<(BrokenDownTime, &'a str)> {
    let (fields, used) = BrokenDownTime::parse_prefix(format, text).ok()?;
    let is_whole = COMPACT.iter().all(|(compact, digits)| format != *compact || used == *digits);
    let rest = text.get(used..).filter(|rest| is_whole && !rest.starts_with(char::is_numeric))?;
    Some((fields, rest))
}

/// Every day that `text` could start with, and what would follow it.
fn days(text: &str) -> Vec<(Date, &str)> {
    let separated = DAYS.iter().flat_map(|day| DAY_SEPARATORS.map(|mark| day.replace(' ', mark)));
    (separated.chain([COMPACT[0].0.into()]))
        .flat_map(|day| WEEKDAYS.map(|weekday| format!("{weekday}{day}")))
        .filter_map(|format| read(&format, text))
        .filter_map(|(fields, rest)| Some((fields.to_date().ok()?, rest)))
        .filter(|(day, _)| day.year() >= 1000)
        .collect()
}

/// The first form of [`TIMES`] that `text` starts with, and the rest.
fn time(text: &str) -> Option<(Time, &str)> {
    let (fields, rest) = TIMES.iter().find_map(|format| read(format, text))?;
    Some((fields.to_time().ok()?, rest))
}

/// Splits what follows the day. With no time, it is midnight.
fn time_and_zone(text: &str) -> Option<(Time, &str)> {
    let clock = text.trim_start_matches(GAP);
    let after_t = clock.strip_prefix('t').map(|clock| clock.trim_start_matches(GAP));
    let clock = after_t.filter(|clock| clock.starts_with(char::is_numeric)).unwrap_or(clock);
    if !clock.starts_with(char::is_numeric) {
        return (!clock.starts_with(['+', '-'])).then_some((Time::midnight(), clock));
    }
    let (time, zone) = time(clock)?;
    // In `18-10`, the second number is more likely to be minutes than an offset.
    let is_bare_hour = text.starts_with(GAP) && clock.len() - zone.len() <= 2;
    let is_unclear = is_bare_hour && zone.trim_start_matches(GAP).starts_with(['+', '-']);
    (!is_unclear).then_some((time, zone))
}

/// UTC, or an offset from it. After either, a name in brackets adds nothing.
fn offset(zone: &str) -> Option<Offset> {
    // `10:00 - 11:00` is a stretch of time.
    let zone = Some(zone).filter(|zone| !zone.starts_with("_-_"))?.replace(GAP, "");
    let mut parts = zone.split(['(', '[', ')', ']']).filter(|part| !part.is_empty());
    let zone = parts.next().unwrap_or_default();
    let is_plain = NAMES_OF_UTC.contains(&zone);
    let zone = parts.find(|note| is_plain && note.contains(char::is_numeric)).unwrap_or(zone);
    let number = NAMES_OF_UTC.iter().find_map(|name| zone.strip_prefix(name)).unwrap_or(zone);
    if number.is_empty() {
        return Some(Offset::UTC);
    }
    let (ahead, rest) = time(number.strip_prefix(['+', '-'])?)?;
    let seconds = ahead.duration_since(Time::midnight()).as_secs() as i32;
    let seconds = if number.starts_with('-') { -seconds } else { seconds };
    let is_offset = ["", "utc"].contains(&rest) && OFFSETS_S.contains(&seconds);
    Offset::from_seconds(seconds).ok().filter(|_| is_offset && !number.ends_with('m'))
}

/// Why `zone`, the plain form of the end of `text`, is no offset.
fn zone_problem(text: &str, zone: &str) -> String {
    let first = zone.split(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty());
    let name = first.filter(|word| !["am", "pm"].contains(word) && !NAMES_OF_UTC.contains(word));
    match name.and_then(|name| text.to_ascii_lowercase().rfind(name)) {
        Some(start) => format!(
            "must give its zone as UTC or as an offset such as -04:00, not as {}",
            text[start..].trim_end_matches([')', ']']).chars().take(40).collect::<String>()
        ),
        None => UNREADABLE.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problem(text: &str) -> String {
        instant(text).expect_err(text)
    }

    #[test]
    fn one_instant_is_read_however_it_is_written() {
        for text in [
            "2024-04-08T18:17:00Z",
            "2024-04-08t18:17z",
            " 2024-04-08 18:17 ",
            "2024-04-08 18:17:00.000 UTC",
            "2024-04-08T11:17-07:00",
            "20240408T1817",
            "20240408 181700",
            "2024/4/8 6:17 -12:00",
            "2024-04-08  20:17 +02:00",
            "2024-04-08 20:17 +02:00 UTC",
            "2024-04-08 6:17 PM",
            "2024-04-08 18:17 GMT",
            "2024-04-08 18:17 (UTC)",
            "2024-04-08 20:17 UTC+2",
            "2024-04-08 14:17 -4",
            "2024-04-08 14:17 UTC (-4)",
            "2024-04-08 20:17 GMT + 2",
            "2024-04-08 T18:17",
            "2024-04-08 18:17:00,000",
            "2024-04-08T 18:17",
            "20240408T181700.0",
            "2024-04-08 14:17 UTC−04:00",
            "2024-04-08 23:47 +0530",
            "2024-04-08 14:17-04:00[America/New_York]",
            "April 8, 2024 at 6:17\u{202f}p.m.",
            "Monday, the 8th of April 2024, 18:17",
            "8-Apr-2024 18:17",
            "Apr. 8 2024 6:17:00pm",
            "Mon, 08 Apr 2024 18:17:00 +0000",
            "Mon Apr 08 2024 14:17:00 GMT-0400 (Eastern Daylight Time)",
            "２０２４．０４．０８　１８：１７",
        ] {
            assert_eq!(instant(text), Ok("2024-04-08T18:17Z".parse().unwrap()), "{text}");
        }
    }

    #[test]
    fn parts_may_be_left_out() {
        for (text, meant) in [
            ("2024-04-08UTC", "2024-04-08T00:00Z"),
            ("April 8, 2024", "2024-04-08T00:00Z"),
            ("21 August 2017 UTC", "2017-08-21T00:00Z"),
            ("Sept 1st 2024 12 am", "2024-09-01T00:00Z"),
            ("2024-04-08 12:05 PM", "2024-04-08T12:05Z"),
            ("2024-04-08 18", "2024-04-08T18:00Z"),
            ("2024-04-08 2 pm -4", "2024-04-08T18:00Z"),
            ("21/08/2017", "2017-08-21T00:00Z"),
            ("8/21/2017", "2017-08-21T00:00Z"),
            ("4.4.2024", "2024-04-04T00:00Z"),
        ] {
            assert_eq!(instant(text), Ok(meant.parse().unwrap()), "{text}");
        }
    }

    #[test]
    fn a_refusal_names_its_cause() {
        for text in ["08/04/2024", "8.4.2024 18:17", "08-04-2024"] {
            assert!(problem(text).contains("ambiguous"), "{text}");
        }
        for zone in ["[America/New_York]", "America/New_York", "EDT", "(CEST)", "Zurich"] {
            let name = zone.trim_matches(['[', ']', '(', ')']);
            assert!(problem(&format!("2024-04-08 14:17 {zone}")).ends_with(name), "{zone}");
        }
        assert!(problem("2024-04-08T14:17[Europe/Paris]").ends_with("Europe/Paris"));
    }

    #[test]
    fn nothing_unclear_is_guessed_at() {
        for text in [
            "2024-04-08 18 17",
            "2024-04-08 18 10",
            "2024-04-08 18-10",
            "2024-04-08 18:17 10",
            "2024-04-08 18.17",
            "2024-04-08 123",
            "2024-04-08 18:17 PM",
            "2024-04-08 18:17 +5.5",
            "2024-04-08 18:17-19:17",
            "2024-04-08 +2",
            "2024-04-08 10:00–11:00",
            "2024-04-08 10:00 - 11:00",
            "Tuesday, April 8, 2024",
            "2024111",
            "8/4/24",
            "April 2024",
            "2023-02-29",
            "2020",
            "",
        ] {
            assert_eq!(problem(text), UNREADABLE, "{text}");
        }
    }
}
