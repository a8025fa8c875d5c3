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

impl Companion {
    /// How far its shadow passes from `other`. That is endless unless it is the nearer to the `sun`.
    pub fn shadow_clearance(&self, other: Self, sun: DVec3) -> f64 {
        let apart = self.centre - other.centre;
        let aside = apart.reject_from_normalized(sun).length() - self.radius - other.radius;
        if apart.dot(sun) > 0.0 { aside } else { f64::INFINITY }
    }
}
