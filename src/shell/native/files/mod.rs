//! The files that are read and written.

pub mod data;
pub mod draft;
pub mod pictures;
pub mod settings;
