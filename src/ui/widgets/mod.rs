//! What the bars and the panels are made of.

pub mod date_field;
pub mod icons;
pub mod names;
pub mod shortcuts;
pub mod theme;
