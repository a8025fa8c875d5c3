//! All that the autopilot knows of an encounter: the shapes to keep out of.

use std::f64::consts::TAU;

use bevy::math::{DVec2, DVec3, Vec3Swizzles};

use super::{Bounds, Circle, Lens, boundary};
use crate::universe::Planet;

/// A disc's rim is followed as this many points, each swollen to cover the gap to the next.
const RIM_POINTS: u32 = 160;

/// A keep-out shape, centred on its subject.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A ball.
    Sphere {
        /// Its radius.
        radius: f64,
    },
    /// A flat, filled disc.
    Disc {
        /// Its unit normal.
        normal: DVec3,
        /// Its radius.
        radius: f64,
    },
}

impl Shape {
    fn radius(self) -> f64 {
        let (Self::Sphere { radius } | Self::Disc { radius, .. }) = self;
        radius
    }

    /// The distance from the camera to the nearest point of the shape, when centred at `centre`.
    pub fn gap(self, centre: DVec3) -> f64 {
        match self {
            Self::Sphere { radius } => centre.length() - radius,
            Self::Disc { normal, radius } => {
                let beyond_rim = centre.reject_from_normalized(normal).length() - radius;
                DVec2::new(centre.dot(normal), beyond_rim.max(0.0)).length()
            }
        }
    }

    /// The least [`Self::gap`] along a path that passes with the shape's centre at `offset`.
    pub fn clearance(self, offset: DVec2) -> f64 {
        // The distance to a convex shape is convex along a line, so it has one lowest point.
        let gap = |ahead: f64| self.gap(offset.extend(-ahead));
        gap(boundary(-self.radius(), self.radius(), |ahead| gap(ahead + 1e-6) >= gap(ahead)))
    }

    /// Circles in the lens plane that together cover the shape's outline.
    fn outline(self, centre: DVec3) -> Vec<Circle> {
        match self {
            Self::Sphere { radius } => vec![Lens::outline(centre, radius)],
            Self::Disc { normal, radius } => {
                let (u, v) = normal.any_orthonormal_pair();
                let step = TAU / f64::from(RIM_POINTS);
                (0..RIM_POINTS)
                    .map(|point| libm::sincos(f64::from(point) * step))
                    .map(|(sin, cos)| centre + (u * cos + v * sin) * radius)
                    .map(|point| Lens::outline(point, radius * step / 2.0))
                    .collect()
            }
        }
    }

    /// The rectangle that holds the shape's picture.
    pub fn bounds(self, centre: DVec3) -> Bounds {
        let parts = self.outline(centre).into_iter().map(Bounds::from);
        parts.reduce(Bounds::union).expect("an outline has a circle")
    }
}

/// What a leg passes.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    /// The radius of the main body.
    pub radius: f64,
    /// Whatever else must be cleared, such as a ring.
    pub attachments: Vec<Shape>,
    /// The axis that it spins about, which its sun stays well away from.
    pub pole: DVec3,
    /// Whether it is worth seeing with the sun right behind it.
    pub glows_when_backlit: bool,
}

impl Subject {
    /// The main body and its attachments.
    pub fn shapes(&self) -> impl Iterator<Item = Shape> {
        let body = Shape::Sphere { radius: self.radius };
        std::iter::once(body).chain(self.attachments.iter().copied())
    }

    /// The radius of the sphere that holds everything.
    pub fn extent(&self) -> f64 {
        self.shapes().map(Shape::radius).fold(0.0, f64::max)
    }

    /// The distance to the nearest surface, rounded down where two are about as near so that it
    /// has no kink.
    pub fn gap(&self, centre: DVec3) -> f64 {
        let nearness: f64 = self.shapes().map(|shape| libm::pow(shape.gap(centre), -8.0)).sum();
        libm::pow(nearness, -1.0 / 8.0)
    }

    /// Whether any of it is in the frame.
    pub fn is_in_frame(&self, centre: DVec3, lens: Lens) -> bool {
        self.shapes().flat_map(|shape| shape.outline(centre)).any(|circle| lens.shows(circle))
    }

    /// How far ahead it is when, passing at `offset`, it is `degrees` across.
    pub fn ahead_when_across(&self, degrees: f64, offset: DVec2) -> f64 {
        let distance = self.extent() / libm::sin(degrees.to_radians() / 2.0);
        (distance * distance - offset.length_squared()).sqrt()
    }

    /// The angle that the main body spans.
    pub fn body_across_rad(&self, centre: DVec3) -> f64 {
        2.0 * libm::asin(self.radius / centre.length())
    }

    /// Whether it fits the 16:9 frame once scaled by `kept` about its centre.
    pub(super) fn fits(&self, centre: DVec3, kept: f64) -> bool {
        let middle = Lens::project(centre);
        self.shapes().map(|shape| shape.bounds(centre)).all(|Bounds { min, max }| {
            let outer = DVec2::select(centre.xy().cmpgt(DVec2::ZERO), max, min);
            middle.lerp(outer, kept).abs().cmple(Lens::nominal().half).all()
        })
    }
}

impl From<&Planet> for Subject {
    fn from(planet: &Planet) -> Self {
        let disc = |outer| Shape::Disc { normal: planet.pole, radius: outer * planet.radius };
        Self {
            radius: planet.radius,
            attachments: planet.ring.iter().map(|ring| disc(ring.outer)).collect(),
            pole: planet.pole,
            glows_when_backlit: planet.family.has_air(),
        }
    }
}
