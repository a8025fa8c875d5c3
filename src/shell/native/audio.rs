//! Plays the chirp. The device is open only while it sounds.

use std::{
    num::NonZero,
    sync::mpsc::{Sender, channel},
    thread,
    time::Duration,
};

use bevy::prelude::*;
use rodio::{DeviceSinkBuilder, buffer::SamplesBuffer};

use crate::{
    moment::FrameSystems,
    sound::{Play, SAMPLE_RATE},
};

/// Long enough for the device's buffer to empty.
const DRAIN_S: f64 = 0.4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, play.after(FrameSystems::Obey));
}

/// Dropping `playing` stops the sound. Opening a device can take a while, so a thread does it.
fn play(mut requests: MessageReader<Play>, mut playing: Local<Option<Sender<()>>>) {
    let Some(request) = requests.read().last() else { return };
    let (sender, stop) = channel();
    *playing = Some(sender);
    let Play::Samples(samples) = request.clone() else { return };
    thread::spawn(move || {
        // With no device there is nothing to hear, and nothing else changes.
        let Ok(mut device) = DeviceSinkBuilder::open_default_sink() else { return };
        let seconds = samples.len() as f64 / f64::from(SAMPLE_RATE) + DRAIN_S;
        let rate = NonZero::new(SAMPLE_RATE).expect("it is not zero");
        device.log_on_drop(false);
        device.mixer().add(SamplesBuffer::new(NonZero::<u16>::MIN, rate, samples));
        stop.recv_timeout(Duration::from_secs_f64(seconds)).ok();
    });
}
