//! The camera's way from one rest to the next.
//!
//! Its distance from the inner scene's origin falls geometrically, which looks like a steady zoom.
//! Its turning is done early: turning all the way down would fly through Earth and miss the window.

use std::{f64::consts::PI, ops::Range};

use bevy::math::{DQuat, DVec2, DVec3, FloatExt};

use super::{Pose, Rig, Scene};
use crate::{astro::PARSEC_KM, flight::smoothstep};

/// The camera at one depth.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// The depth that the camera is at, from 0 to 5.
    pub depth: f64,
    /// The nest that it is in.
    pub rig: Rig,
    /// The width of the view where it meets the scene that it is heading for.
    pub width_m: f64,
    poses: [Pose; 6],
}

impl Shot {
    /// The camera in `scene`'s axes and unit.
    pub fn pose(&self, scene: Scene) -> Pose {
        self.poses[scene as usize]
    }
}

/// All of a pose but its distance from the origin and its field of view.
#[derive(Clone, Copy)]
struct Attitude {
    /// The direction from the scene's origin to the camera.
    direction: DVec3,
    orientation: DQuat,
    /// Where in the frame the origin is.
    framing: DVec2,
}

impl Attitude {
    fn of(pose: Pose) -> Self {
        Self {
            direction: pose.position.normalize(),
            orientation: pose.orientation,
            framing: pose.project(DVec3::ZERO).expect("a rest has both of its anchors ahead"),
        }
    }

    fn slerp(self, to: Self, share: f64) -> Self {
        // glam's own routines take small turns for none, which would show at the seams.
        let arc = arc(self.direction, to.direction);
        Self {
            direction: DQuat::from_scaled_axis(arc * share) * self.direction,
            orientation: self.orientation.slerp(to.orientation, share).normalize(),
            framing: self.framing.lerp(to.framing, share),
        }
    }

    /// The slerped orientation is nudged to put the origin at its place in the frame.
    fn pose(self, distance: f64, half_tan: f64) -> Pose {
        let aim = self.orientation * (self.framing * half_tan).extend(-1.0).normalize();
        let orientation = DQuat::from_scaled_axis(arc(aim, -self.direction)) * self.orientation;
        Pose { position: self.direction * distance, orientation, half_tan }
    }
}

/// The shortest turn from one unit vector to another, as its axis times its angle.
fn arc(from: DVec3, to: DVec3) -> DVec3 {
    let axis = from.cross(to);
    axis.normalize_or_zero() * axis.length().atan2(from.dot(to))
}

impl Rig {
    /// The camera at `depth`.
    pub fn shot(&self, depth: f64) -> Shot {
        let inner = (depth as usize + 1).min(5);
        let pose = self.hop(inner, depth + 1.0 - inner as f64);
        let mut poses = [pose; 6];
        for scene in (0..inner).rev() {
            poses[scene] = self.anchors[scene].outwards(poses[scene + 1]);
        }
        for scene in inner..5 {
            poses[scene + 1] = self.anchors[scene].inwards(poses[scene]);
        }
        // At a rest the subject is the scene's own origin; by mid-hop it is the next one's.
        let reach = |scene: usize| {
            let unit: f64 = self.anchors[..scene].iter().map(|anchor| anchor.scale).product();
            (poses[scene].position.length() * unit * PARSEC_KM * 1e3).ln()
        };
        let distance_m = reach(inner - 1)
            .lerp(reach(inner), smoothstep(0.0, 0.03, depth + 1.0 - inner as f64))
            .exp();
        Shot { depth, rig: *self, width_m: 2.0 * pose.half_tans(self.aspect).x * distance_m, poses }
    }

    /// The pose a share `t` of the way to the rest of scene `inner`, in that scene's axes.
    fn hop(&self, inner: usize, t: f64) -> Pose {
        let (from, to) =
            (self.anchors[inner - 1].inwards(self.rests[inner - 1]), self.rests[inner]);
        let attitude =
            self.turns(inner).into_iter().fold(Attitude::of(from), |so_far, (when, next)| {
                so_far.slerp(Attitude::of(next), smoothstep(when.start, when.end, t))
            });
        let geometric = |from: f64, to: f64| from.ln().lerp(to.ln(), t).exp();
        let distance = geometric(from.position.length(), to.position.length());
        attitude.pose(distance, geometric(from.half_tan, to.half_tan))
    }

    /// When in the hop the camera turns, and to what.
    fn turns(&self, inner: usize) -> Vec<(Range<f64>, Pose)> {
        let rest = self.rests[inner];
        match Scene::ALL[inner] {
            Scene::Solar => vec![(0.0..0.36, rest)],
            // The coast is best known from straight above with north up, so the camera goes there
            // first, and tips up to the horizon only over the campus.
            Scene::Campus => {
                let overhead = |up| Pose::looking(DVec3::Z, DVec3::ZERO, up, rest.half_tan);
                let north = self.anchors[inner - 1].orientation.inverse() * DVec3::Z;
                let onwards = rest.orientation * DVec3::NEG_Z;
                debug_assert!(north.with_z(0.0).angle_between(onwards.with_z(0.0)) < 0.9 * PI);
                vec![(0.0..0.25, overhead(north)), (0.58..0.9, overhead(onwards)), (0.7..1.0, rest)]
            }
            Scene::Screen => vec![(0.0..0.9, rest)],
            _ => vec![(0.0..0.45, rest)],
        }
    }
}
