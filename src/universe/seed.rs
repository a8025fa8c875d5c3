//! The number that names a trip, and how text becomes one.

use std::fmt;

use rand::{TryRng, rngs::SysRng};
use unicode_normalization::UnicodeNormalization;

/// Which trip. Shown as eight lower-case hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(pub u32);

impl Seed {
    /// A trip that nobody has asked for by name.
    pub fn random() -> Self {
        Self(SysRng.try_next_u32().expect("the system provides random numbers"))
    }

    /// Reads up to eight hex digits as a number, and hashes any other text.
    ///
    /// Case, outer spaces and Unicode composition make no difference. Empty text and `random`
    /// name no trip in particular.
    pub fn named(text: &str) -> Option<Self> {
        // Going through upper case also folds `ß` into `ss` and the two Greek sigmas into one.
        let decomposed: String = text.trim().nfd().collect();
        let folded: String = decomposed.to_uppercase().to_lowercase().nfc().collect();
        if folded.is_empty() || folded == "random" {
            return None;
        }
        let digits = folded.strip_prefix("0x").unwrap_or(&folded);
        let is_hex = digits.len() <= 8 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        Some(Self(match u32::from_str_radix(digits, 16) {
            Ok(number) if is_hex => number,
            _ => {
                let hash = fnv1a(folded.bytes());
                (hash ^ (hash >> 32)) as u32
            }
        }))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

/// The 64-bit FNV-1a hash. The standard library's hashers may change between releases.
pub(super) fn fnv1a(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
