//! All that the autopilot knows of an encounter: shapes to keep out of, and its light.

use std::ops::Range;

use bevy::math::{DVec2, DVec3};

use super::{Bounds, Lens, Shape, Track, smoothstep};
use crate::universe::{Asteroid, BlackHole, Body, Comet, Companion, Nebula, Star};

const ION_TAIL_RADIUS: f64 = 0.14;
/// The places, either side of closest approach, at which the nearest shape is looked for.
const PROBES: i32 = 24;
/// A subject starts to fade in when it is this wide, in degrees, and is whole by the second.
const GROWS_FROM_A_DOT: Range<f64> = 0.3..0.6;
const BRIGHTENS: Range<f64> = 4.5..34.0;
/// The cosines of the angles from the heading to a cloud's core between which its outskirts fade.
const OUTSKIRTS_END_COS: Range<f64> = -0.42..0.05;

/// Where a subject's light comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Light {
    /// The subject shines by itself, and has no sun.
    Own,
    /// From a sun in this direction, which its shape depends on.
    Fixed(DVec3),
    /// From a sun that is planned with the path.
    Planned {
        /// The axis that it spins about, which the sun stays well away from.
        pole: DVec3,
        /// Whether it is worth seeing with the sun behind it.
        glows_when_backlit: bool,
    },
}

/// What a leg passes.
#[derive(Clone, Debug)]
pub struct Subject {
    /// The radius of the main body.
    pub radius: f64,
    /// What else the path is planned round, and the best view frames: a ring, a tail, a twin.
    pub attachments: Vec<Shape>,
    /// Moons and loose rocks. The path comes first, and those in its way are left out.
    pub companions: Vec<Companion>,
    /// Where the subject's light comes from.
    pub light: Light,
    /// The speed at which its own turning moves its surface.
    pub(super) surface_speed: f64,
    /// The ball that the ship comes so near that its ground is seen, if there is one.
    pub track: Option<Track>,
    /// For a cloud that the ship flies through, how near its wisps come before they thin out.
    pub nearest_wisp: Option<f64>,
    /// The widths, in degrees, between which it fades in.
    pub(super) entrance_deg: Range<f64>,
}

impl Subject {
    /// The main body and its attachments.
    pub fn framed_shapes(&self) -> impl Iterator<Item = Shape> {
        let body = Shape::Sphere(Companion { centre: DVec3::ZERO, radius: self.radius });
        std::iter::once(body).chain(self.attachments.iter().copied())
    }

    /// The normals of its rings, or of its accretion disc.
    pub(super) fn disc_normals(&self) -> impl Iterator<Item = DVec3> {
        self.shapes().filter_map(|shape| match shape {
            Shape::Disc { normal, .. } => Some(normal),
            _ => None,
        })
    }

    /// Everything that the path clears. The ball of a track reaches to its highest ground.
    pub fn shapes(&self) -> impl Iterator<Item = Shape> {
        let raised = |shape| match (shape, &self.track) {
            (Shape::Sphere(ball), Some(track)) if ball.centre == track.ball.centre => {
                Shape::Sphere(Companion {
                    radius: track.ball.radius * (1.0 + track.relief + track.lumps),
                    ..ball
                })
            }
            _ => shape,
        };
        self.framed_shapes().chain(self.companions.iter().copied().map(Shape::Sphere)).map(raised)
    }

    /// Leaves out the companions that a path at `offset` would come within `berth` of.
    pub(super) fn clear_path(&mut self, offset: DVec2, berth: f64) {
        self.companions.retain(|companion| Shape::Sphere(*companion).clearance(offset) >= berth);
    }

    /// Leaves out the companions that would shade `ball` from `sun`. From low down one shadow can fill the view.
    pub(super) fn clear_light(&mut self, ball: Companion, sun: DVec3) {
        self.companions.retain(|companion| companion.shadow_clearance(ball, sun) > 0.0);
    }

    /// Whether a path at `offset` clears every attachment by `berth`.
    pub(super) fn clears_attachments(&self, offset: DVec2, berth: f64) -> bool {
        self.attachments.iter().all(|shape| shape.clearance(offset) >= berth)
    }

    /// The radius of the sphere that holds everything.
    pub fn extent(&self) -> f64 {
        self.shapes().map(Shape::reach).fold(0.0, f64::max)
    }

    /// The shapes that are the nearest somewhere along a path that passes at `offset`. In a field
    /// those are a few rocks of a hundred, and only they need be asked at every step of a course.
    pub(super) fn nearest_shapes(&self, offset: DVec2) -> Vec<Shape> {
        let (mut nearest, extent) = (Vec::new(), self.extent());
        for probe in -PROBES..=PROBES {
            let ahead = extent * libm::tan(1.55 * f64::from(probe) / f64::from(PROBES)) / 2.0;
            let gaps = self.shapes().map(|shape| (shape.gap(offset.extend(-ahead)), shape));
            let (_, shape) = gaps.min_by(|a, b| a.0.total_cmp(&b.0)).expect("it has a body");
            if !nearest.contains(&shape) {
                nearest.push(shape);
            }
        }
        nearest
    }

    /// How much still shows of a cloud that the ship flies through, from 1 down to 0 as its core goes astern.
    pub fn outskirts_left(centre: DVec3) -> f64 {
        smoothstep(OUTSKIRTS_END_COS.start, OUTSKIRTS_END_COS.end, -centre.normalize().z)
    }

    /// Whether any of it is in the frame.
    pub fn is_in_frame(&self, centre: DVec3, lens: Lens) -> bool {
        if self.nearest_wisp.is_some() {
            return Self::outskirts_left(centre) > 0.0;
        }
        self.shapes().any(|shape| match shape {
            // A field has too many of these to make a list for each.
            Shape::Sphere(ball) => lens.shows(Lens::outline(centre + ball.centre, ball.radius)),
            _ => shape.outline(centre).into_iter().any(|circle| lens.shows(circle)),
        })
    }

    /// How far ahead it is when, passing at `offset`, it is `degrees` across. A stray moon does
    /// not make it look any wider.
    pub fn ahead_when_across(&self, degrees: f64, offset: DVec2) -> f64 {
        let reach = |shape: Shape| shape.reach() - 0.5 * shape.middle().length();
        let distance = self.framed_shapes().map(reach).fold(0.0, f64::max)
            / libm::sin(degrees.to_radians() / 2.0);
        (distance * distance - offset.length_squared()).sqrt()
    }

    /// The angle that the main body spans.
    pub fn body_across_rad(&self, centre: DVec3) -> f64 {
        2.0 * libm::asin(self.radius / centre.length())
    }

    /// The rectangle that holds the picture of the main body and its attachments.
    pub fn bounds(&self, centre: DVec3) -> Bounds {
        self.framed_shapes()
            .map(|shape| shape.bounds(centre))
            .reduce(Bounds::union)
            .expect("it has a body")
    }

    /// A ball that shines by itself, for the kinds to build on.
    fn ball(radius: f64) -> Self {
        Self {
            radius,
            attachments: Vec::new(),
            companions: Vec::new(),
            light: Light::Own,
            surface_speed: 0.0,
            track: None,
            nearest_wisp: None,
            entrance_deg: GROWS_FROM_A_DOT,
        }
    }
}

impl From<&Body> for Subject {
    fn from(body: &Body) -> Self {
        match body {
            Body::Planet(planet) => {
                let disc =
                    |outer| Shape::Disc { normal: planet.pole, radius: outer * planet.radius };
                Self {
                    attachments: planet.ring.iter().map(|ring| disc(ring.outer)).collect(),
                    companions: planet.moons.clone(),
                    light: Light::Planned {
                        pole: planet.pole,
                        glows_when_backlit: planet.family.has_air(),
                    },
                    surface_speed: planet.spin_rad_per_s.abs() * planet.radius,
                    ..Self::ball(planet.radius)
                }
            }
            Body::Nebula(_) => Self { entrance_deg: BRIGHTENS, ..Self::ball(Nebula::CORE_RADIUS) },
            Body::Asteroid(asteroid) => Self {
                companions: asteroid.field.clone(),
                light: Light::Planned { pole: DVec3::ZERO, glows_when_backlit: false },
                surface_speed: Asteroid::TUMBLE_RATE * Asteroid::RADIUS,
                ..Self::ball(Asteroid::RADIUS)
            },
            Body::Comet(comet) => Self {
                attachments: tails(comet, 0.0),
                light: Light::Fixed(-comet.away),
                ..Self::ball(Comet::COMA)
            },
            Body::Star(star) => Self {
                attachments: star
                    .partner
                    .iter()
                    .map(|(partner, _)| Shape::Sphere(*partner))
                    .collect(),
                surface_speed: Star::SPIN_RATE * Star::RADIUS,
                ..Self::ball(Star::RADIUS)
            },
            Body::BlackHole(hole) => Self {
                attachments: vec![Shape::Disc { normal: hole.pole, radius: BlackHole::DISC }],
                ..Self::ball(BlackHole::RADIUS)
            },
        }
    }
}

/// The shapes of a comet's tails, from the share `from` of the way along them.
pub(super) fn tails(comet: &Comet, from: f64) -> Vec<Shape> {
    let ends = [from, 1.0].map(|share| comet.away * Comet::TAIL * share);
    let dust_tail = [0.0, 1.0, 2.0].map(|third: f64| {
        let [(near, _), (far, radius)] =
            [third, third + 1.0].map(|third| comet.dust_tail((third / 3.0).max(from)));
        Shape::Capsule { ends: [near, far], radius }
    });
    [Shape::Capsule { ends, radius: ION_TAIL_RADIUS }].into_iter().chain(dust_tail).collect()
}
