//! What stands beside a subject.

use bevy::math::DVec3;

/// A lesser body near the subject: a moon, a rock or a second star.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Companion {
    /// The companion's centre, measured from the subject's.
    pub centre: DVec3,
    /// The radius of the sphere that holds it however it turns.
    pub radius: f64,
}
