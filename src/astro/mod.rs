//! The real sky: dates, the planets and the Moon, Earth's turning, and the stars.
//!
//! Vectors are in the ICRF unless they say otherwise: X to the equinox of 2000, and Z to the north
//! pole of that year.

mod ephemeris;
mod frames;
mod orbit;
mod stars;
mod utc;
mod written;

pub use ephemeris::{Ephemeris, World};
pub use frames::{
    AU_KM, EARTH_RADIUS_KM, LIGHT_YEAR_KM, PARSEC_KM, direction, earth_orientation,
    galactic_from_icrf, icrf_from_ecliptic, latitude_and_longitude,
};
pub use orbit::Ellipse;
pub use stars::{Catalogue, RealStar};
pub use utc::Utc;

#[cfg(test)]
pub(crate) mod tests;
