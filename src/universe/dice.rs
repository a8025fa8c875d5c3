//! Named random streams, so that adding a property to a leg changes no other.

use std::{f64::consts::TAU, ops::Range};

use bevy::math::{DVec3, Vec3};
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;

use super::{Seed, seed::fnv1a};

/// The source of every stream of one leg (or one block of legs) of one trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    seed: Seed,
    index: u64,
}

impl Dice {
    /// The dice of leg or block `index`.
    pub fn new(seed: Seed, index: u64) -> Self {
        Self { seed, index }
    }

    /// Card `number` from one shuffled copy of `deck` after another, which keeps the odds and the
    /// variety without looking back at earlier legs.
    pub(super) fn deal<T: Copy, const N: usize>(
        seed: Seed,
        number: u64,
        name: &str,
        mut deck: [T; N],
    ) -> T {
        Self::new(seed, number / N as u64).stream(name).shuffle(&mut deck);
        deck[(number % N as u64) as usize]
    }

    /// The stream of the property called `name`, from its start.
    pub fn stream(self, name: &str) -> Stream {
        let key = (self.seed.0.to_le_bytes().into_iter())
            .chain(self.index.to_le_bytes())
            .chain(name.bytes());
        Stream(Pcg64::seed_from_u64(fnv1a(key)))
    }
}

/// The draws of one property. They are the same on every platform.
pub struct Stream(Pcg64);

impl Stream {
    /// Draws 32 random bits.
    pub fn bits(&mut self) -> u32 {
        self.0.random()
    }

    /// A number spread evenly over `range`, which may be empty.
    pub fn within(&mut self, range: Range<f64>) -> f64 {
        range.start + (range.end - range.start) * self.0.random::<f64>()
    }

    /// [`Self::within`], for values on their way to a shader.
    pub fn within_f32(&mut self, range: Range<f32>) -> f32 {
        self.within(range.start.into()..range.end.into()) as f32
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.within(0.0..1.0) < probability
    }

    /// Draws 1 or -1, with even odds.
    pub fn sign(&mut self) -> f64 {
        if self.chance(0.5) { 1.0 } else { -1.0 }
    }

    /// One of `items`, each as likely as the next.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.0.random_range(0..items.len())]
    }

    /// One of `items`, whose shares add up to 1.
    pub fn pick_by_share<'a, T>(&mut self, items: &'a [(f64, T)]) -> &'a T {
        let mut left = self.within(0.0..1.0);
        let chosen = items.iter().find(|(share, _)| {
            left -= share;
            left < 0.0
        });
        &chosen.unwrap_or(&items[0]).1
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    /// A place in the endless field of noise, from which one surface is cut.
    pub fn noise_origin(&mut self) -> Vec3 {
        (self.direction() * self.within(4.0..12.0)).as_vec3()
    }

    /// A unit vector, with every direction as likely as the next.
    pub fn direction(&mut self) -> DVec3 {
        let z = self.within(-1.0..1.0);
        let (sin, cos) = libm::sincos(self.within(0.0..TAU));
        let across = (1.0 - z * z).sqrt();
        DVec3::new(across * cos, across * sin, z)
    }
}
