//! The wheel and pinches, which zoom.

use bevy::{
    input::{
        gestures::PinchGesture,
        mouse::{MouseScrollUnit, MouseWheel},
    },
    prelude::*,
};

use super::panels::Panel;
use crate::moment::{FrameSystems, Intent};

/// A trackpad reports pixels, and a browser reports a wheel's notch as about this many.
const PIXELS_PER_NOTCH: f32 = 100.0;
/// For fingers that spread to e times as far apart.
const NOTCHES_PER_PINCH: f32 = 7.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, read.in_set(FrameSystems::Input));
}

fn read(
    mut wheel: MessageReader<MouseWheel>,
    mut pinches: MessageReader<PinchGesture>,
    (touches, panel): (Res<Touches>, Res<Panel>),
    mut last_spread: Local<Option<f32>>,
    mut intents: MessageWriter<Intent>,
) {
    let turned = wheel.read().map(|turn| match turn.unit {
        MouseScrollUnit::Line => turn.y,
        MouseScrollUnit::Pixel => turn.y / PIXELS_PER_NOTCH,
    });
    let fingers: Vec<_> = touches.iter().map(|touch| touch.position()).collect();
    let spread = <[Vec2; 2]>::try_from(fingers).ok().map(|[a, b]| a.distance(b).max(1.0).ln());
    let by_touch =
        spread.zip(std::mem::replace(&mut *last_spread, spread)).map(|(now, last)| now - last);
    let pinched = pinches.read().map(|pinch| pinch.0).chain(by_touch);
    let notches = turned.sum::<f32>() + NOTCHES_PER_PINCH * pinched.sum::<f32>();
    // The help panel scrolls.
    if notches.is_normal() && *panel != Panel::Help {
        intents.write(Intent::Zoom(notches.into()));
    }
}
