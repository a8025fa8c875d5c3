//! The projection from directions to the screen.
//!
//! A close planet is seen 30° or more off the heading, where a pinhole camera stretches it into an
//! egg. The lens is therefore stereographic: a direction θ off the heading lands tan(θ/2) from the
//! centre of the *lens plane*. Every sphere is then a true circle, at any window shape, and dust
//! streaks, which point at the centre, stay straight.
//!
//! On the close route the frame is an off-centre crop of that plane, as with a shift lens. The heading
//! is then near a third of the frame, and a subject that the path misses can still be in its middle.

use std::ops::Range;

use bevy::math::{DVec2, DVec3, UVec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4};

use super::Route;

/// Half of the vertical field of view, for windows from 4:3 to about 26:9.
const HALF_HEIGHT_DEG: f64 = 30.0;
/// Narrower windows see more above and below, so that a pass to the side stays in the frame.
const LEAST_HALF_WIDTH_DEG: f64 = 39.0;
/// Longer windows see less across their short side, so that their ends do not look abeam.
const GREATEST_HALF_SIDE_DEG: f64 = 75.0;

/// On the close route no window looks further to the side than this, which is nearly abeam.
const FURTHEST_SIDE: f64 = 0.96;
/// The heading stays within this share of the way from the frame's middle to its edge.
const HEADING_WITHIN: f64 = 0.85;

/// The part of the lens plane that a window shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lens {
    /// Half of its width and height.
    pub half: DVec2,
    /// Its middle.
    pub centre: DVec2,
    /// How far its middle moves, as a multiple of the shift that a 16:9 window has.
    pub shift_gain: DVec2,
}

/// A sphere's outline in the lens plane.
#[derive(Clone, Copy, Debug)]
pub struct Circle {
    /// The circle's centre in the lens plane.
    pub centre: DVec2,
    /// The circle's radius in the lens plane.
    pub radius: f64,
}

/// An upright rectangle in the lens plane.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// The lower left corner.
    pub min: DVec2,
    /// The upper right corner.
    pub max: DVec2,
}

impl Lens {
    /// How far to one side the close route shifts a 16:9 frame.
    pub(super) const SIDEWAYS_SHIFT: f64 = 0.17;
    /// How far it shifts it down.
    pub(super) const DROP: Range<f64> = 0.09..0.135;
    /// Half of the size of the *safe area*, which every window from 9:21 to 32:9 shows on the close route.
    pub(super) const SAFE_HALF: DVec2 = DVec2::new(0.325, 0.255);
    /// How far to the side the middle of that is.
    const SAFE_SIDEWAYS: f64 = 0.27;

    /// The unshifted lens of a window that is `aspect` times as wide as it is high.
    pub fn new(route: Route, aspect: f64) -> Self {
        let mut half_height = Self::reach(HALF_HEIGHT_DEG)
            .max(Self::reach(LEAST_HALF_WIDTH_DEG) / aspect)
            .min(Self::reach(GREATEST_HALF_SIDE_DEG) / aspect.max(1.0));
        if route == Route::Close {
            half_height = half_height.max(Self::SAFE_HALF.y.min(FURTHEST_SIDE / aspect));
        }
        let half = DVec2::new(aspect, 1.0) * half_height;
        // A narrow window follows the safe area, and a long one stays nearer the heading.
        let to_safe_area = Self::SAFE_SIDEWAYS * (half.x / Self::SAFE_HALF.x).min(1.0)
            - (half.x - Self::SAFE_HALF.x).max(0.0);
        let sideways = Self::SIDEWAYS_SHIFT.max(to_safe_area).min(FURTHEST_SIDE - half.x);
        // Even a sliver of a window shows the heading.
        let shift_gain = DVec2::new(sideways / Self::SIDEWAYS_SHIFT, 1.0)
            .min(HEADING_WITHIN * half / DVec2::new(Self::SIDEWAYS_SHIFT, Self::DROP.end));
        Self { half, centre: DVec2::ZERO, shift_gain }
    }

    /// The unshifted lens of a window of `size`.
    pub fn fitting(route: Route, size: UVec2) -> Self {
        Self::new(route, f64::from(size.x) / f64::from(size.y))
    }

    /// The middle of this lens: as much as has the shape of `size`.
    pub fn cropped_to(self, size: UVec2) -> Self {
        Self { half: size.as_dvec2() * (self.half / size.as_dvec2()).min_element(), ..self }
    }

    /// The unshifted 16:9 lens for which passes are composed. Both routes have the same.
    pub fn nominal() -> Self {
        Self::new(Route::Wide, 16.0 / 9.0)
    }

    /// This lens where the middle of a 16:9 frame is at `shift`.
    pub fn shifted(self, shift: DVec2) -> Self {
        Self { centre: shift * self.shift_gain, ..self }
    }

    /// A lens that shows all that this one and `other` do on `route`, whatever the shift.
    pub fn enclosing(self, other: Self, route: Route) -> Self {
        let reach =
            DVec2::new(Self::SIDEWAYS_SHIFT, Self::DROP.end) * f64::from(route == Route::Close);
        let shift_gain = self.shift_gain.midpoint(other.shift_gain);
        let spread = (self.shift_gain - shift_gain).abs() * reach;
        Self { half: self.half.max(other.half) + spread, shift_gain, ..self }
    }

    /// The middle of the safe area under `shift`.
    pub(super) fn safe_centre(shift: DVec2) -> DVec2 {
        DVec2::new(Self::SAFE_SIDEWAYS.copysign(shift.x), shift.y)
    }

    /// How far from the centre a direction `degrees` off the heading lands.
    pub fn reach(degrees: f64) -> f64 {
        libm::tan(degrees.to_radians() / 2.0)
    }

    /// Where a point, given from the camera, lands.
    pub fn project(point: DVec3) -> DVec2 {
        point.xy() / (point.length() - point.z)
    }

    /// The direction that a place in the lens plane shows.
    pub fn ray_through(place: DVec2) -> DVec3 {
        (2.0 * place).extend(place.length_squared() - 1.0).normalize()
    }

    /// The outline of a sphere. One that holds the camera, or lies dead astern, covers everything.
    pub fn outline(centre: DVec3, radius: f64) -> Circle {
        let tangent = (centre.length_squared() - radius * radius).max(0.0).sqrt();
        let scale = 1.0 / (tangent - centre.z).max(1e-3);
        Circle { centre: centre.xy() * scale, radius: radius * scale }
    }

    /// The frame's four corners.
    pub fn corners(self) -> impl Iterator<Item = DVec2> {
        let signs = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
        signs.into_iter().map(move |sign| self.centre + self.half * DVec2::from(sign))
    }

    /// The sine of the angle from the heading to the furthest corner of the frame, or 1 if that is abeam.
    pub fn corner_sine(&self) -> f64 {
        let corner = self.centre.abs() + self.half;
        if corner.length() < 1.0 {
            2.0 * corner.length() / (1.0 + corner.length_squared())
        } else {
            1.0
        }
    }

    /// How far from the heading the frame ends, towards the unit vector `bearing`.
    pub fn edge_towards(&self, bearing: DVec2) -> f64 {
        ((self.half + self.centre * bearing.signum()) / bearing.abs()).min_element()
    }

    /// A rectangle round what the frame shows of `circles`, or with none of them in it, an empty one.
    pub fn clip(&self, circles: impl IntoIterator<Item = Circle>) -> Bounds {
        let shown = |circle: Circle| {
            let outside = self.beyond_edges(circle.centre).yx();
            let reach =
                (circle.radius * circle.radius - outside * outside).max(DVec2::ZERO).map(f64::sqrt);
            Bounds { min: circle.centre - reach, max: circle.centre + reach }
        };
        let parts = circles.into_iter().filter(|circle| self.shows(*circle)).map(shown);
        let unseen = self.centre + 2.0 * self.half;
        parts.reduce(Bounds::union).unwrap_or(Bounds { min: unseen, max: unseen })
    }

    /// Whether any of `circle` is in the frame.
    pub fn shows(&self, circle: Circle) -> bool {
        self.beyond_edges(circle.centre).length() <= circle.radius
    }

    /// Whether a point, given from the camera, is in the frame.
    pub fn shows_point(&self, point: DVec3) -> bool {
        self.beyond_edges(Self::project(point)) == DVec2::ZERO
    }

    /// How far `place` is outside the frame, sideways and vertically.
    fn beyond_edges(&self, place: DVec2) -> DVec2 {
        ((place - self.centre).abs() - self.half).max(DVec2::ZERO)
    }
}

impl Bounds {
    /// The rectangle with `margin` added on every side.
    pub fn swollen(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The least rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

impl From<Circle> for Bounds {
    fn from(Circle { centre, radius }: Circle) -> Self {
        Self { min: centre - radius, max: centre + radius }
    }
}

impl From<Bounds> for Vec4 {
    /// The two corners, as shaders take them.
    fn from(Bounds { min, max }: Bounds) -> Self {
        (min.as_vec2(), max.as_vec2()).into()
    }
}

impl From<Circle> for Vec3 {
    /// The centre and radius, as shaders take them.
    fn from(Circle { centre, radius }: Circle) -> Self {
        centre.extend(radius).as_vec3()
    }
}

#[cfg(test)]
crate::checks::same_in_wgsl! {
    "lib/view.wgsl": NOMINAL_PIXEL = 2.0 * Lens::nominal().half.y / 1080.0;
}
