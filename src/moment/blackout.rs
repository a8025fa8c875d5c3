//! The zoom's own fade, which hides a long jump or a scene that is not ready.

use bevy::{prelude::*, render::extract_resource::ExtractResource};

/// How far the whole picture is hidden, from 0 to 1.
#[derive(Resource, ExtractResource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Blackout(pub f32);
