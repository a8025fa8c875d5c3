//! The Hipparcos stars, at their real distances.
//!
//! All numbers are little-endian. A *record* is right ascension (`u16`, in 65,536ths of a turn),
//! declination (`i16`, 32,767 at the pole), magnitude (`u8`, in sixteenths from -2) and B−V (`u8`,
//! in 64ths from -0.5). A *distance* is the natural logarithm of parsecs (`u16`, in 8,192nds).
//!
//! `stars.bin` is a record for each naked-eye star. `neighbours.bin` is a distance for each of
//! those; the number of lines in the constellation figures (`u16`) and the two star numbers of each
//! (`u16`); and then a record and a distance for each fainter neighbour.

use bevy::math::DVec3;

use super::direction;

/// One star, as seen from the Sun.
#[derive(Clone, Copy, Debug)]
pub struct RealStar {
    /// Where it is, in parsecs.
    pub place_pc: DVec3,
    /// The star's apparent magnitude.
    pub magnitude: f64,
    /// The star's temperature, judged by its colour.
    pub kelvin: f64,
}

impl RealStar {
    fn read([a, b, c, d, magnitude, colour]: [u8; 6], distance: [u8; 2]) -> Self {
        let right_ascension = f64::from(u16::from_le_bytes([a, b])) * 360.0 / 65_536.0;
        let declination = f64::from(i16::from_le_bytes([c, d])) * 90.0 / 32_767.0;
        let parsecs = (f64::from(u16::from_le_bytes(distance)) / 8_192.0).exp();
        let redness = 0.92 * (f64::from(colour) / 64.0 - 0.5);
        Self {
            place_pc: direction(right_ascension, declination) * parsecs,
            magnitude: f64::from(magnitude) / 16.0 - 2.0,
            // This is the formula of Ballesteros (2012) for temperature from B−V.
            kelvin: 4_600.0 * (1.0 / (redness + 1.7) + 1.0 / (redness + 0.62)),
        }
    }
}

/// The stars and the constellation figures.
pub struct Catalogue {
    /// The naked-eye stars, and then their fainter neighbours.
    pub stars: Vec<RealStar>,
    /// How many of them are naked-eye stars.
    pub naked_eye: usize,
    /// The ends of each line of the figures.
    pub figures: Vec<[RealStar; 2]>,
}

impl Catalogue {
    /// Reads the two files, if they are whole.
    pub fn read(naked_eye: &[u8], mut neighbours: &[u8]) -> Option<Self> {
        let (records, []) = naked_eye.as_chunks() else { return None };
        let distances = neighbours.split_off(..2 * records.len())?.as_chunks().0;
        let mut stars: Vec<_> = records
            .iter()
            .zip(distances)
            .map(|(record, far)| RealStar::read(*record, *far))
            .collect();

        let count = u16::from_le_bytes(neighbours.split_off(..2)?.try_into().ok()?);
        let star = |number| stars.get(usize::from(u16::from_le_bytes(number))).copied();
        let lines = neighbours.split_off(..4 * usize::from(count))?.as_chunks().0;
        let figures = lines
            .iter()
            .map(|&[a, b, c, d]| Some([star([a, b])?, star([c, d])?]))
            .collect::<Option<_>>()?;

        let (faint, []) = neighbours.as_chunks::<8>() else { return None };
        stars.extend(faint.iter().map(|&[record @ .., a, b]| RealStar::read(record, [a, b])));
        Some(Self { stars, naked_eye: records.len(), figures })
    }
}
