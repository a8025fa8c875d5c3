//! A camera, and carrying it from one scene's axes to another's.

use bevy::math::{DMat3, DQuat, DVec2, DVec3, Vec3Swizzles};

/// A pinhole camera that looks down its own -Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The camera's place, in the scene's axes and unit.
    pub position: DVec3,
    /// The turn from its axes to the scene's.
    pub orientation: DQuat,
    /// The tangent of half its field of view across the frame's shorter side. Shots are composed
    /// for that square, which every window shows.
    pub half_tan: f64,
}

impl Pose {
    /// A camera at `position` that looks at `target`.
    pub fn looking(position: DVec3, target: DVec3, up: DVec3, half_tan: f64) -> Self {
        let back = (position - target).normalize();
        let right = up.cross(back).normalize();
        let orientation = DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back));
        Self { position, orientation, half_tan }
    }

    /// The tangents of half its width and height in a frame `aspect` times as wide as it is high.
    pub fn half_tans(&self, aspect: f64) -> DVec2 {
        DVec2::new(aspect, 1.0) * self.half_tan / aspect.min(1.0)
    }

    /// A point of the scene, in the camera's axes.
    pub fn view_of(&self, point: DVec3) -> DVec3 {
        self.orientation.inverse() * (point - self.position)
    }

    /// Where a point in front of the camera lands, from -1 to 1 across the frame's shorter side.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let seen = self.view_of(point);
        (seen.z < 0.0).then(|| seen.xy() / (-seen.z * self.half_tan))
    }
}

/// Where a scene stands in the one outside it.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    /// The inner scene's origin, in the outer scene's axes and unit.
    pub position: DVec3,
    /// The turn from its axes to the outer scene's.
    pub orientation: DQuat,
    /// The inner scene's unit of length, measured in the outer scene's.
    pub scale: f64,
}

impl Anchor {
    /// A pose in the inner scene, as the outer one has it.
    pub fn outwards(&self, pose: Pose) -> Pose {
        Pose {
            position: self.position + self.orientation * pose.position * self.scale,
            orientation: self.orientation * pose.orientation,
            ..pose
        }
    }

    /// A pose in the outer scene, as the inner one has it.
    pub fn inwards(&self, pose: Pose) -> Pose {
        let back = self.orientation.inverse();
        Pose {
            position: back * (pose.position - self.position) / self.scale,
            orientation: back * pose.orientation,
            ..pose
        }
    }
}
