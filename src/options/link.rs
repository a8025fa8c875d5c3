//! Links: a URL, or just its query, that sets options.

use super::{Motion, NotALink, Options, query::Query};
use crate::{
    astro::Utc,
    flight::At,
    rig::Scene,
    universe::{Kinds, Seed},
};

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

/// The query for the address bar: the seed, and those options of the `link` that was opened which
/// still hold `now`.
///
/// `seed=random` stays as it is. A trip leaves its `at`, `depth` and `utc` behind by itself, so those
/// stay unless the viewer has `overruled` them.
pub fn address_for(link: &str, now: &Options, overruled: &[&str]) -> String {
    let asked = Query::read(link).unwrap_or_default().values;
    let asked_seed = asked.iter().find(|(spec, _)| spec.name == "seed");
    let is_random = asked_seed.is_some_and(|(_, text)| text.trim().eq_ignore_ascii_case("random"));
    let seed = now.seed.filter(|_| !is_random).map_or("random".into(), |seed| seed.to_string());
    let mut query = form_urlencoded::Serializer::for_suffix(String::from("?"), 1);
    query.append_pair("seed", &seed);
    for (spec, value) in asked.iter().filter(|(spec, _)| spec.name != "seed") {
        let mut then = now.clone();
        let is_valid = spec.apply(&mut then, value).is_ok();
        let holds = match spec.name {
            "at" | "depth" | "utc" | "controls" | "backend" => !overruled.contains(&spec.name),
            _ => then == *now,
        };
        match value.trim() {
            _ if !(is_valid && holds) => continue,
            "" => query.append_key_only(spec.name),
            value => query.append_pair(spec.name, value),
        };
    }
    query.finish()
}

impl Options {
    /// Applies a link, and returns a notice for each thing in it that could not be used.
    ///
    /// Parameters that look like no option, such as those added for tracking, are ignored. A link
    /// can reduce motion and mute sound, but cannot restore either.
    pub fn apply_link(&mut self, link: &str) -> Result<Vec<String>, NotALink> {
        let (viewers_motion, viewers_sound) = (self.motion, self.sound);
        let Query { values, remarks } = Query::read(link)?;
        let skipped = values.iter().filter_map(|(spec, value)| spec.apply(self, value).err());
        let notices = skipped.map(|bad| bad.to_string()).chain(remarks);
        let notices = notices.map(|notice| format!("In the link, {notice}")).collect();
        self.sound &= viewers_sound;
        if self.motion != Motion::Reduced {
            self.motion = viewers_motion;
        }
        Ok(notices)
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
        for (spec, value) in Query::read(snapshot).unwrap_or_default().values {
            spec.apply(self, &value).ok();
        }
        self.renews = renews;
    }
}
