//! Intents and the tour move the depth.

use bevy::prelude::*;

use super::{Library, parts::Wants};
use crate::{
    frame::Pipelines,
    moment::{FrameSystems, Intent, Moment, Notice, Playback, Step},
    options::Options,
    rig::{Drive, Scene, Tour},
};

/// A wait shorter than this goes unmentioned.
const PATIENCE_S: f64 = 1.5;
/// A jump's streaks cross the frame about this often in a second.
const STREAK_SPEED: f64 = 0.9;
/// After a failure the tour tries again this much later.
const RETRY_S: f64 = 30.0;

/// The viewer's settings for the zoom, and its motion.
#[derive(Resource)]
pub struct Zoom {
    /// Whether the constellation figures show.
    pub constellations: bool,
    tour: Option<Tour>,
    drive: Drive,
    streak_phase: f64,
    waited_s: f64,
    /// Where the camera last had something to show.
    last_good_depth: f64,
}

impl From<&Options> for Zoom {
    fn from(options: &Options) -> Self {
        let mut drive = Drive::default();
        drive.veil = f64::from(options.depth < Scene::VOYAGE);
        Self {
            constellations: options.constellations,
            tour: options.tour.then(Tour::default),
            drive,
            streak_phase: 0.0,
            waited_s: 0.0,
            last_good_depth: Scene::VOYAGE,
        }
    }
}

impl Zoom {
    /// Whether it is flying itself.
    pub fn is_touring(&self) -> bool {
        self.tour.is_some()
    }

    /// Whether the depth is moving, or about to.
    pub fn is_moving(&self) -> bool {
        !self.drive.is_still()
    }

    pub(super) fn landing(&self) -> Option<f64> {
        self.drive.landing()
    }

    pub(super) fn veil(&self) -> f32 {
        self.drive.veil as f32
    }

    pub(super) fn streaks(&self) -> Vec2 {
        Vec2::new(self.drive.streaks.abs() as f32, self.streak_phase as f32)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, obey.in_set(FrameSystems::Obey)).add_systems(
        Update,
        (drive, explain).chain().in_set(FrameSystems::Advance).run_if(Pipelines::ready),
    );
}

fn obey(
    mut intents: MessageReader<Intent>,
    (moment, playback): (Res<Moment>, Res<Playback>),
    mut zoom: ResMut<Zoom>,
    mut library: ResMut<Library>,
) {
    zoom.drive.cuts = playback.pace().reduced;
    for intent in intents.read() {
        let was_still = zoom.drive.is_still();
        match *intent {
            Intent::Zoom(notches) => zoom.drive.push(moment.depth, notches),
            Intent::StepDepth(inwards) => zoom.drive.step(moment.depth, inwards),
            Intent::GoTo(scene) => zoom.drive.go_to(moment.depth, scene.depth()),
            Intent::ToggleTour if zoom.is_touring() => zoom.drive.glide(moment.depth.round(), 1.0),
            Intent::ToggleTour => {
                zoom.tour = Some(Tour::default());
                continue;
            }
            _ => {
                zoom.constellations ^= *intent == Intent::ToggleConstellations;
                continue;
            }
        }
        zoom.tour = None;
        if was_still {
            library.retry();
        }
    }
}

fn drive(
    (wants, step, playback): (Res<Wants>, Res<Step>, Res<Playback>),
    mut moment: ResMut<Moment>,
    zoom: ResMut<Zoom>,
) {
    let (zoom, road) = (zoom.into_inner(), wants.road(moment.depth));
    if let Some(tour) =
        zoom.tour.as_mut().filter(|_| playback.is_flying() && zoom.drive.veil == 0.0)
    {
        tour.steer(&mut zoom.drive, moment.depth, moment.at, **step);
    }
    if road.open.contains(&moment.depth) {
        zoom.last_good_depth = moment.depth;
    }
    // Pausing stops a tour where it is, but not the viewer's own zooming.
    let is_held = zoom.is_touring() && playback.paused;
    let mut drive = zoom.drive.clone();
    let depth = drive.advance(moment.depth, **step, &road);
    if is_held {
        zoom.drive.veil = drive.veil;
    } else {
        (zoom.drive, moment.depth) = (drive, depth);
    }
    let moved = zoom.streak_phase + STREAK_SPEED.copysign(zoom.drive.streaks) * **step;
    zoom.streak_phase = if zoom.drive.streaks == 0.0 { 0.0 } else { moved };
}

/// Says why the camera is waiting, and gives up on where it cannot go.
fn explain(
    (wants, step): (Res<Wants>, Res<Step>),
    mut moment: ResMut<Moment>,
    mut zoom: ResMut<Zoom>,
    mut library: ResMut<Library>,
    mut notices: MessageWriter<Notice>,
) {
    let open = wants.road(moment.depth).open;
    let is_stranded = !open.contains(&moment.depth);
    let is_at_barrier = [open.start(), open.end()].contains(&&moment.depth) && zoom.is_moving();
    let is_stuck = is_stranded || is_at_barrier || zoom.landing().is_some();
    let before_s = zoom.waited_s;
    zoom.waited_s = if is_stuck && wants.awaited.is_some() { before_s + **step } else { 0.0 };
    if let Some(title) =
        wants.awaited.filter(|_| before_s < PATIENCE_S && zoom.waited_s >= PATIENCE_S)
    {
        notices.write(Notice::Brief(format!("{title}: still loading")));
    }
    let Some((seen, title)) = &wants.failed else { return };
    let is_in_the_way =
        is_stranded || zoom.landing().is_some() || [seen.start, seen.end].contains(&moment.depth);
    if is_stuck && is_in_the_way {
        notices.write(Notice::Brief(format!(
            "{title}: its data could not be loaded. Zoom again to retry"
        )));
        let back = if is_stranded { zoom.last_good_depth } else { moment.depth };
        moment.depth = if (back - back.round()).abs() < 1e-3 { back.round() } else { back };
        zoom.drive.stop();
        zoom.last_good_depth = Scene::VOYAGE;
        if let Some(tour) = &mut zoom.tour {
            tour.delay(RETRY_S);
            library.retry();
        }
    }
}
