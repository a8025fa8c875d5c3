//! Ellipses, described from a point on them so that a line drawn along one passes through it exactly.

use bevy::math::DVec3;

/// The points `place + inwards·(1 - cos θ) + onwards·sin θ`.
#[derive(Clone, Copy, Debug)]
pub struct Ellipse {
    /// The point of the orbit at which it starts.
    pub place: DVec3,
    /// The vector from that point to the orbit's centre.
    pub inwards: DVec3,
    /// The semi-diameter that is parallel to its tangent there.
    pub onwards: DVec3,
}

impl Ellipse {
    /// The Kepler orbit through `place` at `velocity`, round a body with gravitational parameter
    /// `pull`. θ is then the change in eccentric anomaly.
    pub fn osculating(place: DVec3, velocity: DVec3, pull: f64) -> Self {
        let semi_major = 1.0 / (2.0 / place.length() - velocity.length_squared() / pull);
        let eccentricity = velocity.cross(place.cross(velocity)) / pull - place.normalize();
        Self {
            place,
            inwards: -semi_major * eccentricity - place,
            onwards: velocity * place.length() * (semi_major / pull).sqrt(),
        }
    }

    /// The circle round the origin through `place`, about the unit vector `axis`.
    pub fn circle(place: DVec3, axis: DVec3) -> Self {
        Self { place, inwards: -place, onwards: axis.cross(place) }
    }
}
