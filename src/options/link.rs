//! Links: a URL, or just its query, that sets options.

use super::{BadValue, Motion, OPTIONS, Options, Spec};
use crate::{
    astro::Utc,
    flight::At,
    rig::Scene,
    universe::{Kinds, Seed},
};

/// What chat apps, mail and prose leave before and after a link.
const LEADING_DEBRIS: &[char] = &['<', '(', '[', '"', '\'', '“', '‘', '`'];
const TRAILING_DEBRIS: &[char] = &['>', ')', ']', '"', '\'', '”', '’', '`', '.', ',', ';', '!'];

/// Text that is neither a URL nor a query with an option in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotALink;

/// The query that reopens a place in a trip, and goes on to the same encounters.
pub fn link_to(seed: Seed, at: At, only: Kinds) -> String {
    let only = if only == Kinds::ALL { String::new() } else { format!("&only={only}") };
    format!("?seed={seed}&at={at}{only}")
}

/// What a link adds for the zoom, which by default is nothing.
pub fn zoom_part(depth: f64, utc: Option<Utc>) -> String {
    // Five decimals place the camera to within a tenth of a pixel.
    let depth = Some((depth * 1e5).round() / 1e5).filter(|depth| *depth < Scene::VOYAGE);
    let parts =
        [depth.map(|depth| format!("&depth={depth}")), utc.map(|utc| format!("&utc={utc}"))];
    parts.into_iter().flatten().collect()
}

/// The query for the address bar: the seed, and the valid options of the link that was opened.
///
/// `seed=random` stays as it is. After a new trip, the link's `at` no longer means anything.
pub fn address_for(link: &str, seed: Seed, is_new_trip: bool) -> String {
    let asked = read(link).unwrap_or_default();
    let asked_seed = asked.iter().find(|(spec, _)| spec.name == "seed");
    let is_random = asked_seed.is_some_and(|(_, text)| text.trim().eq_ignore_ascii_case("random"));
    let mut query = form_urlencoded::Serializer::for_suffix(String::from("?"), 1);
    query.append_pair("seed", &if is_random { "random".into() } else { seed.to_string() });
    for (spec, value) in &asked {
        let is_stale = spec.name == "seed" || (spec.name == "at" && is_new_trip);
        match value.trim() {
            _ if is_stale || spec.apply(&mut Options::default(), value).is_err() => continue,
            "" => query.append_key_only(spec.name),
            value => query.append_pair(spec.name, value),
        };
    }
    query.finish()
}

/// The options that a link may set and does, with the last value given for each.
fn read(link: &str) -> Result<Vec<(&'static Spec, String)>, NotALink> {
    let link = link.trim().trim_start_matches(LEADING_DEBRIS);
    let address = link.split('#').next().unwrap_or_default();
    let query = address.split_once('?').map_or(address, |(_, query)| query);
    let option = |pair: &str| {
        // Debris may come before a tracking parameter as well as at the very end.
        let (name, value) =
            form_urlencoded::parse(pair.trim_end_matches(TRAILING_DEBRIS).as_bytes()).next()?;
        // `amp;` is what is left of an `&` that was escaped for HTML, perhaps more than once.
        let name = name.trim().trim_start_matches("amp;");
        let spec = OPTIONS.iter().find(|spec| spec.name.eq_ignore_ascii_case(name))?;
        // It also turns up encoded. That is kept only on a seed in words, which may really end so.
        let tidy = value.trim_end_matches(TRAILING_DEBRIS);
        let is_words = spec.name == "seed" && !tidy.chars().all(|c| c.is_ascii_hexdigit());
        Some((spec, if is_words { value.to_string() } else { tidy.to_string() }))
    };
    let mut options: Vec<(&Spec, String)> = Vec::new();
    for (spec, value) in query.split('&').filter_map(option) {
        options.retain(|(earlier, _)| earlier.name != spec.name);
        options.push((spec, value));
    }
    if options.is_empty() && !address.contains('?') && !address.contains("://") {
        return Err(NotALink);
    }
    options.retain(|(spec, _)| !spec.native_only);
    Ok(options)
}

impl Options {
    /// Applies a link, and returns the values that had to be skipped.
    ///
    /// Parameters that are not options, such as those added for tracking, are ignored. A link
    /// sets no native-only option, and can reduce motion and mute sound but not restore either.
    pub fn apply_link(&mut self, link: &str) -> Result<Vec<BadValue>, NotALink> {
        let (viewers_motion, viewers_sound) = (self.motion, self.sound);
        let skipped =
            read(link)?.iter().filter_map(|(spec, value)| spec.apply(self, value).err()).collect();
        self.sound &= viewers_sound;
        if self.motion != Motion::Reduced {
            self.motion = viewers_motion;
        }
        Ok(skipped)
    }

    /// All that can change while the app runs, as a query for [`Self::restore`].
    pub fn snapshot(&self) -> String {
        let Self {
            depth, only, fps, paused, captions, sound, constellations, tour, overlay, ..
        } = self;
        let utc = self.utc.map_or("now".into(), |utc| utc.to_string());
        let (speed, motion, quality) = (self.speed.name(), self.motion.name(), self.quality.name());
        let moment = self
            .seed
            .map(|seed| link_to(seed, self.at.unwrap_or_default(), Kinds::ALL))
            .unwrap_or_default();
        format!(
            "{moment}&depth={depth}&utc={utc}&speed={speed}&motion={motion}&paused={paused}\
             &only={only}&quality={quality}&fps={fps}\
             &captions={captions}&sound={sound}&constellations={constellations}&tour={tour}&overlay={overlay}"
        )
    }

    /// Applies a snapshot. It holds the viewer's own choices, so unlike a link it can restore motion.
    pub fn restore(&mut self, snapshot: &str) {
        let renews = self.renews;
        for (spec, value) in read(snapshot).unwrap_or_default() {
            spec.apply(self, &value).ok();
        }
        self.renews = renews;
    }
}
