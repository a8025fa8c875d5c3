//! The wheel and pinches, which zoom.

use bevy::{
    input::{
        gestures::PinchGesture,
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    platform::collections::HashSet,
    prelude::*,
};
use bevy_egui::{
    EguiInput, EguiPreUpdateSet,
    egui::{Event, Pos2},
};

use crate::{
    moment::{FrameSystems, Intent},
    ui::panels::Panel,
};

/// A trackpad reports pixels, and a browser reports a wheel's notch as about this many.
const PIXELS_PER_NOTCH: f32 = 100.0;
/// For fingers that spread to e times as far apart.
const NOTCHES_PER_PINCH: f32 = 7.0;
const NOWHERE: Pos2 = Pos2::new(-100.0, -100.0);

pub fn plugin(app: &mut App) {
    let before_egui_reads =
        call_off_press.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, before_egui_reads)
        .add_systems(Update, read_gestures.in_set(FrameSystems::Input));
}

/// A finger that rested on a button while a second one pinched was not pressing it.
fn call_off_press(
    mut touches: MessageReader<TouchInput>,
    mut fingers: Local<HashSet<u64>>,
    mut was_pinch: Local<bool>,
    mut input: Single<&mut EguiInput>,
) {
    for touch in touches.read() {
        match touch.phase {
            TouchPhase::Started => _ = fingers.insert(touch.id),
            TouchPhase::Ended | TouchPhase::Canceled => _ = fingers.remove(&touch.id),
            TouchPhase::Moved => {}
        }
        *was_pinch |= fingers.len() > 1;
    }
    let is_release = |event: &Event| matches!(event, Event::PointerButton { pressed: false, .. });
    if *was_pinch && let Some(release) = input.events.iter().position(is_release) {
        // To egui, a pointer that has travelled does not click.
        input.events.insert(release, Event::PointerMoved(NOWHERE));
    }
    *was_pinch &= !fingers.is_empty();
}

fn read_gestures(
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

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{self, PointerButton};

    use super::*;

    /// Whether a button is clicked when the first of `fingers` comes down on it and is lifted last.
    fn clicks_with(fingers: u64) -> bool {
        let (mut app, context) = (App::new(), egui::Context::default());
        app.add_message::<TouchInput>().add_systems(Update, call_off_press);
        let window = app.world_mut().spawn(EguiInput::default()).id();
        let (pos, mut is_clicked) = (Pos2::new(20.0, 20.0), false);
        for phase in [None, Some(TouchPhase::Started), Some(TouchPhase::Ended)] {
            let events = phase.map(|phase| {
                let touch =
                    |id| TouchInput { phase, position: Vec2::ZERO, window, force: None, id };
                app.world_mut().write_message_batch((0..fingers).map(touch));
                let (button, pressed) = (PointerButton::Primary, phase == TouchPhase::Started);
                Event::PointerButton { pos, button, pressed, modifiers: default() }
            });
            app.world_mut().get_mut::<EguiInput>(window).unwrap().events = Vec::from_iter(events);
            app.update();
            let input = app.world_mut().get_mut::<EguiInput>(window).unwrap().take();
            let mut output = context.run_ui(input, |ui| {
                is_clicked |= ui.allocate_response([44.0; 2].into(), egui::Sense::CLICK).clicked();
            });
            output.textures_delta.clear();
        }
        is_clicked
    }

    #[test]
    fn a_second_finger_calls_off_a_press() {
        assert_eq!([1, 2].map(clicks_with), [true, false]);
    }
}
