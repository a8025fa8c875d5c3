//! Plays the chirp. The device is open only while it sounds.

use std::{
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{Sender, channel},
    },
    thread,
    time::Duration,
};

use bevy::prelude::*;
use rodio::{DeviceSinkBuilder, buffer::SamplesBuffer};

use crate::{
    moment::{FrameSystems, Notice},
    sound::{Play, SAMPLE_RATE},
};

/// Long enough for the device's buffer to empty.
const DRAIN_S: f64 = 0.4;

/// Set once a device has been looked for and none would open.
#[derive(Resource, Default)]
struct HasNoDevice(Arc<AtomicBool>);

pub fn plugin(app: &mut App) {
    app.init_resource::<HasNoDevice>()
        .add_systems(Update, (play_on_device, explain_silence).after(FrameSystems::Intents));
}

/// Dropping `playing` stops the sound. Opening a device can take a while, so a thread does it.
fn play_on_device(
    mut requests: MessageReader<Play>,
    has_no_device: Res<HasNoDevice>,
    mut playing: Local<Option<Sender<()>>>,
) {
    let Some(request) = requests.read().last() else { return };
    let (sender, stop) = channel();
    *playing = Some(sender);
    let Play::Samples(samples) = request.clone() else { return };
    let has_no_device = has_no_device.0.clone();
    thread::spawn(move || {
        // ALSA would print several lines for each device that it tries.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let Ok(mut device) = DeviceSinkBuilder::open_default_sink() else {
            return has_no_device.store(true, Relaxed);
        };
        let seconds = samples.len() as f64 / f64::from(SAMPLE_RATE) + DRAIN_S;
        let rate = NonZero::new(SAMPLE_RATE).expect("it is not zero");
        device.log_on_drop(false);
        device.mixer().add(SamplesBuffer::new(NonZero::<u16>::MIN, rate, samples));
        stop.recv_timeout(Duration::from_secs_f64(seconds)).ok();
    });
}

fn explain_silence(
    has_no_device: Res<HasNoDevice>,
    mut has_said: Local<bool>,
    mut notices: MessageWriter<Notice>,
) {
    if has_no_device.0.load(Relaxed) && !std::mem::replace(&mut *has_said, true) {
        notices.write(Notice::Brief("There is no sound device, so the chirp is silent".into()));
    }
}
