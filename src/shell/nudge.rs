//! What the benchmarks share.

use crate::{flight::At, moment::Moment, rig::Scene};

/// A moment so near that it looks the same, but with everything that can move moved.
pub(super) fn nudged(moment: Moment) -> Moment {
    let at = At { progress: moment.at.progress + 1e-5, ..moment.at };
    Moment { at, depth: (moment.depth + 0.004).min(Scene::VOYAGE), ..moment }
}
