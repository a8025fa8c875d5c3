//! How well the scene is drawn, and how that follows the frame rate.

pub mod governor;
pub mod tier;
