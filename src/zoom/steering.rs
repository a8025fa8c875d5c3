//! Intents and the tour move the depth.

use bevy::prelude::*;

use super::{
    Library,
    parts::{Part, Wants},
};
use crate::{
    frame::Pipelines,
    moment::{Activity, FrameSystems, Intent, Moment, Notice, Playback, Step},
    options::Options,
    rig::{Drive, Scene, Tour},
};

/// A wait shorter than this goes unmentioned.
const PATIENCE_S: f64 = 1.5;
/// A jump's streaks cross the frame about this often in a second.
const STREAK_SPEED: f64 = 0.9;
/// After a failure the tour tries again this much later.
const RETRY_S: f64 = 30.0;
/// The waits before going back to a depth whose data failed. Each is twice the last, up to the second.
const RETURN_WAITS_S: [f64; 2] = [4.0, 300.0];

/// A depth that the camera had to leave for want of data, and will try again.
#[derive(Clone, Copy)]
struct Return {
    depth: f64,
    wait_s: f64,
    /// The time until the next try, or none while the camera is on its way there.
    left_s: Option<f64>,
}

/// How the zoom's camera is moving.
#[derive(Resource)]
pub struct Zoom {
    /// How far the tour has got, while the option of that name is on.
    tour: Tour,
    drive: Drive,
    /// Pausing stops a tour where it is, but not the viewer's own zooming.
    is_held: bool,
    streak_phase: f64,
    waited_s: f64,
    /// Where the camera last had something to show.
    last_good_depth: f64,
    comeback: Option<Return>,
}

impl From<&Options> for Zoom {
    fn from(options: &Options) -> Self {
        let mut drive = Drive::default();
        drive.blackout = f64::from(options.depth < Scene::VOYAGE);
        Self {
            tour: Tour::default(),
            drive,
            is_held: false,
            streak_phase: 0.0,
            waited_s: 0.0,
            last_good_depth: Scene::VOYAGE,
            comeback: None,
        }
    }
}

impl Zoom {
    /// Whether the depth is moving, or about to.
    pub fn is_moving(&self) -> bool {
        !self.drive.is_still() && !self.is_held
    }

    /// The depth that it had to leave for want of data, and still means to reach.
    pub fn awaited_depth(&self) -> Option<f64> {
        self.comeback.map(|comeback| comeback.depth)
    }

    /// Ends any wait to try a depth again, as when the network has come back.
    pub fn retry_now(&mut self) {
        if let Some(Return { left_s: Some(left_s), .. }) = &mut self.comeback {
            *left_s = 0.0;
        }
    }

    pub(super) fn landing(&self) -> Option<f64> {
        self.drive.landing()
    }

    pub(super) fn blackout(&self) -> f32 {
        self.drive.blackout as f32
    }

    pub(super) fn streaks(&self) -> Vec2 {
        Vec2::new(self.drive.streaks.abs() as f32, self.streak_phase as f32)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, steer_zoom.in_set(FrameSystems::Intents)).add_systems(
        Update,
        (retry_awaited_depth, move_depth, explain_wait)
            .chain()
            .in_set(FrameSystems::Advance)
            .run_if(Pipelines::ready),
    );
}

fn steer_zoom(
    mut intents: MessageReader<Intent>,
    (moment, playback): (Res<Moment>, Res<Playback>),
    mut options: ResMut<Options>,
    mut zoom: ResMut<Zoom>,
    mut library: ResMut<Library>,
    mut wants: ResMut<Wants>,
) {
    zoom.drive.use_cuts(playback.pace(&options).reduced);
    zoom.is_held = options.tour && options.paused && zoom.landing().is_none();
    for intent in intents.read() {
        let was_still = zoom.drive.is_still();
        match *intent {
            Intent::Zoom(notches) => zoom.drive.push(moment.depth, notches),
            Intent::StepDepth(inwards) => zoom.drive.step(moment.depth, inwards),
            Intent::GoTo(scene) => zoom.drive.go_to(moment.depth, scene.depth()),
            Intent::ToggleTour if options.tour => zoom.drive.glide(moment.depth.round(), 1.0),
            Intent::ToggleTour => {
                options.tour = true;
                zoom.tour = Tour::default();
                zoom.comeback = None;
                continue;
            }
            _ => continue,
        }
        options.tour = false;
        zoom.is_held = false;
        zoom.comeback = None;
        if was_still {
            library.retry();
            wants.failed.clear();
        }
    }
}

/// A link's depth is wanted even if nobody is there to ask for it again.
fn retry_awaited_depth(
    (moment, step): (Res<Moment>, Res<Step>),
    (mut library, mut wants): (ResMut<Library>, ResMut<Wants>),
    zoom: ResMut<Zoom>,
    mut activity: ResMut<Activity>,
) {
    let Zoom { comeback, drive, .. } = zoom.into_inner();
    comeback.take_if(|it| it.left_s.is_none() && it.depth == moment.depth);
    let Some(Return { depth, left_s, .. }) = comeback else { return };
    // Only frames count the wait down, even while the ship is paused.
    activity.request_frame();
    *left_s = left_s.map(|left_s| left_s - **step);
    if left_s.take_if(|left_s| *left_s <= 0.0).is_some() {
        library.retry();
        wants.failed.clear();
        drive.go_to(moment.depth, *depth);
    }
}

fn move_depth(
    (wants, step): (Res<Wants>, Res<Step>),
    (options, playback): (Res<Options>, Res<Playback>),
    mut moment: ResMut<Moment>,
    zoom: ResMut<Zoom>,
    mut activity: ResMut<Activity>,
) {
    let zoom = zoom.into_inner();
    if options.tour && playback.is_flying(&options) && zoom.drive.blackout == 0.0 {
        zoom.tour.steer(&mut zoom.drive, moment.depth, moment.at.progress, **step);
    }
    let road = wants.road(moment.depth, zoom.landing());
    if road.open.contains(&moment.depth) {
        zoom.last_good_depth = moment.depth;
    }
    let mut drive = zoom.drive.clone();
    let depth = drive.advance(moment.depth, **step, &road);
    if zoom.is_held {
        zoom.drive.blackout = drive.blackout;
    } else {
        (zoom.drive, moment.depth) = (drive, depth);
    }
    if zoom.is_moving() {
        activity.request_frame();
    }
    let moved = zoom.streak_phase + STREAK_SPEED.copysign(zoom.drive.streaks) * **step;
    zoom.streak_phase = if zoom.drive.streaks == 0.0 { 0.0 } else { moved };
}

/// Says why the camera is waiting, and gives up on where it cannot go.
fn explain_wait(
    (wants, step, options): (Res<Wants>, Res<Step>, Res<Options>),
    mut moment: ResMut<Moment>,
    mut zoom: ResMut<Zoom>,
    mut library: ResMut<Library>,
    mut notices: MessageWriter<Notice>,
) {
    let is_stranded = !wants.open(moment.depth).contains(&moment.depth);
    let trying = zoom.landing().or((is_stranded || zoom.is_moving()).then_some(moment.depth));
    let in_the_way = |parts: &[Part]| {
        parts.iter().find(|part| trying.is_some_and(|depth| part.bars(depth))).map(Part::title)
    };
    if let Some(title) = in_the_way(&wants.failed) {
        notices.write(Notice::Brief(format!(
            "{title}: its data could not be loaded. Zoom again to retry"
        )));
        let [first_s, longest_s] = RETURN_WAITS_S;
        let again = zoom.comeback.map(|last| (last.depth, longest_s.min(2.0 * last.wait_s)));
        let first = (is_stranded && !options.tour).then_some((moment.depth, first_s));
        zoom.comeback =
            again.or(first).map(|(depth, wait_s)| Return { depth, wait_s, left_s: Some(wait_s) });
        let back = if is_stranded { zoom.last_good_depth } else { moment.depth };
        moment.depth = if (back - back.round()).abs() < 1e-3 { back.round() } else { back };
        zoom.drive.stop();
        zoom.last_good_depth = Scene::VOYAGE;
        if options.tour {
            zoom.tour.delay(RETRY_S);
            library.retry();
        }
    } else if let Some(title) = in_the_way(&wants.awaited) {
        let was_told = zoom.waited_s >= PATIENCE_S;
        zoom.waited_s += **step;
        if zoom.waited_s >= PATIENCE_S {
            notices.write(if was_told {
                Notice::Still
            } else {
                Notice::Brief(format!("{title}: still loading"))
            });
        }
    } else {
        zoom.waited_s = 0.0;
    }
}
