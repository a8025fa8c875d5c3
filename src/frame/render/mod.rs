//! The cameras and their render passes.

pub mod camera;
pub mod compositing;
pub mod draw;
pub mod output;
pub mod painter;
pub mod picture;
pub mod schedule;
pub mod soft;
pub mod view;
