//! What a seed contains.
//!
//! Everything here is a pure function of a [`Seed`] and a leg number, computed in constant time.
//! People keep their links, so a change that moves a golden value in the tests breaks a promise.

mod dice;
mod name;
mod planet;
mod seed;
mod stars;

pub use dice::{Dice, Stream};
pub use planet::{Family, GiantPalette, Planet, Ring};
pub use seed::Seed;
pub use stars::{FAR_STARS, FarStar, far_stars};

#[cfg(test)]
mod tests;
