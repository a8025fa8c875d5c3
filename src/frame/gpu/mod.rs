//! What all drawing and baking need of the GPU: shaders, pipelines, formats and a timer.

pub mod pipelines;
pub mod shaders;
pub mod timer;
