//! Links: a URL, or just its query, that sets options.

use super::{BadValue, Motion, OPTIONS, Options};
use crate::{flight::At, universe::Seed};

/// What chat apps, mail and prose leave before and after a link.
const LEADING_DEBRIS: &[char] = &['<', '(', '[', '"', '\'', '“', '‘', '`'];
const TRAILING_DEBRIS: &[char] = &['>', ')', ']', '"', '\'', '”', '’', '`', '.', ',', ';', '!'];

/// Text that is neither a URL nor a query with an option in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotALink;

/// The query that reopens a place in a trip.
pub fn link_to(seed: Seed, at: At) -> String {
    format!("?seed={seed}&at={at}")
}

impl Options {
    /// Applies a link, and returns the values that had to be skipped.
    ///
    /// Parameters that are not options, such as those added for tracking, are ignored. A link
    /// sets no native-only option, and can reduce motion but not restore it.
    pub fn apply_link(&mut self, link: &str) -> Result<Vec<BadValue>, NotALink> {
        let link = link.trim().trim_start_matches(LEADING_DEBRIS).trim_end_matches(TRAILING_DEBRIS);
        let link = link.replace("&amp;", "&");
        let address = link.split('#').next().unwrap_or_default();
        let query = address.split_once('?').map_or(address, |(_, query)| query);

        let viewers_motion = self.motion;
        let mut is_link = address.contains('?') || address.contains("://");
        let mut skipped = Vec::new();
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            let spec = OPTIONS.iter().find(|spec| spec.name.eq_ignore_ascii_case(name.trim()));
            is_link |= spec.is_some();
            if let Some(spec) = spec.filter(|spec| !spec.native_only) {
                skipped.extend(spec.apply(self, &value).err());
            }
        }
        if self.motion != Motion::Reduced {
            self.motion = viewers_motion;
        }
        if is_link { Ok(skipped) } else { Err(NotALink) }
    }
}
