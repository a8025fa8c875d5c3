//! The planets and the Moon, refitted from JPL's DE440.
//!
//! The file has a track for each [`World`] in order, with the Earth–Moon barycentre in Earth's
//! place. A track is its number of segments and their degree (`u16`), its unit in kilometres
//! (`f64`), and then three 24-bit coordinates for each sample; all are little-endian. The samples
//! of a segment stand at its Chebyshev–Lobatto nodes. Neighbours share their end samples, so they
//! join exactly, which separately fitted coefficients would not.

use std::f64::consts::PI;

use bevy::math::DVec3;

use super::{Ellipse, Utc, earth_orientation, latitude_and_longitude};

/// The days from J2000 that the tracks cover.
const DAYS: std::ops::Range<f64> = -18_270.0..18_636.0;
/// The Moon's share of the mass of the pair.
const MOON_SHARE: f64 = 1.0 / 82.300_568;
/// Gravitational parameters, in km³/s².
const SUN_GM: f64 = 1.327_124_4e11;
const EARTH_AND_MOON_GM: f64 = 403_503.2;

/// A body that the ephemeris follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they need no introduction")]
pub enum World {
    Mercury,
    Venus,
    Earth,
    Mars,
    Jupiter,
    Saturn,
    Uranus,
    Neptune,
    Pluto,
    Moon,
}

impl World {
    /// Outwards from the Sun, and then the Moon.
    pub const ALL: [Self; 10] = {
        use World::*;
        [Mercury, Venus, Earth, Mars, Jupiter, Saturn, Uranus, Neptune, Pluto, Moon]
    };

    /// The world's name, with a capital letter.
    pub fn name(self) -> String {
        format!("{self:?}")
    }
}

struct Track {
    /// The places of a segment's samples, from 0 to 1.
    nodes: Vec<f64>,
    unit_km: f64,
    samples: Vec<[[u8; 3]; 3]>,
}

impl Track {
    /// Takes a track off the front of `bytes`.
    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let [a, b, c, d, unit @ ..]: [u8; 12] = bytes.split_off(..12)?.try_into().ok()?;
        let [segments, degree] = [[a, b], [c, d]].map(u16::from_le_bytes).map(usize::from);
        let samples = bytes.split_off(..9 * (segments * degree + 1))?;
        let node = |index| 0.5 - 0.5 * (PI * index as f64 / degree as f64).cos();
        (segments * degree > 0).then(|| Self {
            nodes: (0..=degree).map(node).collect(),
            unit_km: f64::from_le_bytes(unit),
            samples: bytemuck::cast_slice(samples).to_vec(),
        })
    }

    /// The barycentric formula (Salzer 1972), whose weights at these nodes merely alternate.
    fn at(&self, days: f64) -> DVec3 {
        let degree = self.nodes.len() - 1;
        let segments = (self.samples.len() / degree) as f64;
        let along = (days - DAYS.start) / (DAYS.end - DAYS.start) * segments;
        let (mut sum, mut total) = (DVec3::ZERO, 0.0);
        let samples = &self.samples[along as usize * degree..];
        for (index, (node, sample)) in self.nodes.iter().zip(samples).enumerate() {
            let halving = if index % degree == 0 { 0.5 } else { 1.0 };
            let gap = along.fract() - node;
            let weight = [halving, -halving][index % 2] / if gap == 0.0 { 1e-30 } else { gap };
            let coordinate = |[a, b, c]: [u8; 3]| f64::from(i32::from_le_bytes([0, a, b, c]) >> 8);
            sum += weight * DVec3::from(sample.map(coordinate));
            total += weight;
        }
        sum / total * self.unit_km
    }
}

/// Where each [`World`] is, from 1950 to 2050.
pub struct Ephemeris(Vec<Track>);

impl Ephemeris {
    /// Reads `ephemeris.bin`, if `bytes` are the whole of it.
    pub fn read(mut bytes: &[u8]) -> Option<Self> {
        let tracks = World::ALL.iter().map(|_| Track::read(&mut bytes)).collect::<Option<_>>()?;
        bytes.is_empty().then_some(Self(tracks))
    }

    /// From the Sun's centre; the Moon's is from Earth's.
    pub fn position_km(&self, world: World, utc: Utc) -> DVec3 {
        self.at(world, utc.ephemeris_days())
    }

    /// The ellipse that `world` would follow from here if only its primary pulled on it.
    pub fn orbit_km(&self, world: World, utc: Utc) -> Ellipse {
        const HALF_STEP_DAYS: f64 = 0.05;
        let at = |offset| self.at(world, utc.ephemeris_days() + offset);
        let velocity =
            (at(HALF_STEP_DAYS) - at(-HALF_STEP_DAYS)) / (2.0 * HALF_STEP_DAYS * 86_400.0);
        let pull = if world == World::Moon { EARTH_AND_MOON_GM } else { SUN_GM };
        Ellipse::osculating(at(0.0), velocity, pull)
    }

    /// The latitude and longitude, east positive, at which the Sun is overhead.
    pub fn subsolar_deg(&self, utc: Utc) -> (f64, f64) {
        latitude_and_longitude(
            earth_orientation(utc).inverse() * -self.position_km(World::Earth, utc),
        )
    }

    fn at(&self, world: World, days: f64) -> DVec3 {
        let track = |world: World| self.0[world as usize].at(days);
        match world {
            World::Earth => track(world) - MOON_SHARE * track(World::Moon),
            _ => track(world),
        }
    }
}
