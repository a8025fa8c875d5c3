//! The projection from directions to the screen.
//!
//! A close planet is seen 30° or more off the heading, where a pinhole camera stretches it into an
//! egg. The lens is therefore stereographic: a direction θ off the heading lands tan(θ/2) from the
//! centre of the *lens plane*. Every sphere is then a true circle, at any window shape, and dust
//! streaks, which point at the centre, stay straight.

use bevy::math::{DVec2, DVec3, UVec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4};

/// Half of the vertical field of view, for windows from 4:3 to about 26:9.
const HALF_HEIGHT_DEG: f64 = 30.0;
/// Narrower windows see more above and below, so that a pass to the side stays in the frame.
const LEAST_HALF_WIDTH_DEG: f64 = 39.0;
/// Longer windows see less across their short side, so that their ends do not look abeam.
const GREATEST_HALF_SIDE_DEG: f64 = 75.0;

/// The part of the lens plane that a window shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// Half of its width and height.
    pub half: DVec2,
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
    /// The lens of a window that is `aspect` times as wide as it is high.
    pub fn new(aspect: f64) -> Self {
        let half_height = Self::reach(HALF_HEIGHT_DEG)
            .max(Self::reach(LEAST_HALF_WIDTH_DEG) / aspect)
            .min(Self::reach(GREATEST_HALF_SIDE_DEG) / aspect.max(1.0));
        Self { half: DVec2::new(aspect, 1.0) * half_height }
    }

    /// The lens of a window of `size`.
    pub fn fitting(size: UVec2) -> Self {
        Self::new(f64::from(size.x) / f64::from(size.y))
    }

    /// The middle of this lens: as much as has the shape of `size`.
    pub fn cropped_to(self, size: UVec2) -> Self {
        Self { half: size.as_dvec2() * (self.half / size.as_dvec2()).min_element() }
    }

    /// The 16:9 lens for which passes are composed.
    pub fn nominal() -> Self {
        Self::new(16.0 / 9.0)
    }

    /// How far from the centre a direction `degrees` off the heading lands.
    pub fn reach(degrees: f64) -> f64 {
        libm::tan(degrees.to_radians() / 2.0)
    }

    /// Where a point, given from the camera, lands.
    pub fn project(point: DVec3) -> DVec2 {
        point.xy() / (point.length() - point.z)
    }

    /// The outline of a sphere. One that holds the camera, or lies dead astern, covers everything.
    pub fn outline(centre: DVec3, radius: f64) -> Circle {
        let tangent = (centre.length_squared() - radius * radius).max(0.0).sqrt();
        let scale = 1.0 / (tangent - centre.z).max(1e-3);
        Circle { centre: centre.xy() * scale, radius: radius * scale }
    }

    /// The sine of the angle from the heading to a corner of the frame.
    pub fn corner_sine(&self) -> f64 {
        2.0 * self.half.length() / (1.0 + self.half.length_squared())
    }

    /// A rectangle round what the frame shows of `circles`, or with none of them in it, an empty one.
    pub fn clip(&self, circles: impl IntoIterator<Item = Circle>) -> Bounds {
        let shown = |circle: Circle| {
            let outside = (circle.centre.abs() - self.half).max(DVec2::ZERO).yx();
            let reach =
                (circle.radius * circle.radius - outside * outside).max(DVec2::ZERO).map(f64::sqrt);
            Bounds { min: circle.centre - reach, max: circle.centre + reach }
        };
        let parts = circles.into_iter().filter(|circle| self.shows(*circle)).map(shown);
        parts.reduce(Bounds::union).unwrap_or(Bounds { min: 2.0 * self.half, max: 2.0 * self.half })
    }

    /// Whether any of `circle` is in the frame.
    pub fn shows(&self, circle: Circle) -> bool {
        (circle.centre.abs() - self.half).max(DVec2::ZERO).length() <= circle.radius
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
