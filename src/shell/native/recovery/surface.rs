//! Watches whether frames reach the windows. When a surface is lost, Bevy only logs that.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use bevy::{
    camera::NormalizedRenderTarget,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        camera::SortedCameras,
        view::{ExtractedWindows, prepare_windows},
    },
};

use crate::frame::{PipelineState, Pipelines};

/// A surface that has refused every frame for this long is lost.
const LOST_AFTER: Duration = Duration::from_secs(1);
/// A slower refusal is a time-out, as from a monitor that is asleep.
const QUICK_REFUSAL: Duration = Duration::from_millis(500);
/// A GPU that has shown this many frames works.
const PROOF_FRAMES: u32 = 5;

/// How the windows' surfaces have fared. Both worlds share it.
#[derive(Resource, Clone, Default)]
pub struct Surfaces {
    frames_shown: Arc<AtomicU32>,
    is_one_lost: Arc<AtomicBool>,
}

impl Surfaces {
    pub fn have_shown_the_voyage(&self) -> bool {
        self.frames_shown.load(Relaxed) >= PROOF_FRAMES
    }

    pub fn is_one_lost(&self) -> bool {
        self.is_one_lost.load(Relaxed)
    }

    pub fn watch(app: &mut App) -> Self {
        let surfaces = Self::default();
        let start = |mut began: ResMut<AcquiringSince>| began.0 = Instant::now();
        let systems = (start.before(prepare_windows), check_surfaces.after(prepare_windows));
        app.insert_resource(surfaces.clone())
            .sub_app_mut(RenderApp)
            .insert_resource(surfaces.clone())
            .insert_resource(AcquiringSince(Instant::now()))
            .add_systems(Render, systems.in_set(RenderSystems::PrepareViews));
        #[cfg(all(unix, debug_assertions))]
        lose_on_signal(app);
        surfaces
    }
}

#[derive(Resource)]
struct AcquiringSince(Instant);

fn check_surfaces(
    (windows, cameras): (Res<ExtractedWindows>, Res<SortedCameras>),
    (surfaces, pipelines, began): (Res<Surfaces>, Res<Pipelines>, Res<AcquiringSince>),
    mut refused_since: Local<Option<Instant>>,
) {
    let drawn = cameras.0.iter().filter_map(|camera| match camera.target {
        Some(NormalizedRenderTarget::Window(window)) => windows.get(&window.entity()),
        _ => None,
    });
    let (shown, refused): (Vec<_>, Vec<_>) = drawn.partition(|it| it.swap_chain_texture.is_some());
    if !shown.is_empty() && pipelines.state() == PipelineState::Ready {
        surfaces.frames_shown.fetch_min(PROOF_FRAMES, Relaxed);
        surfaces.frames_shown.fetch_add(1, Relaxed);
    }
    // Metal never loses a surface, and refuses frames at once for a window that is covered.
    let is_failing = refused.iter().any(|window| !window.size_changed)
        && began.0.elapsed() < QUICK_REFUSAL
        && !cfg!(target_os = "macos");
    *refused_since = is_failing.then(|| refused_since.unwrap_or_else(Instant::now));
    if refused_since.is_some_and(|since| since.elapsed() > LOST_AFTER) {
        surfaces.is_one_lost.store(true, Relaxed);
    }
}

/// For the tests: in a debug build, no frame has a surface after SIGUSR2.
#[cfg(all(unix, debug_assertions))]
fn lose_on_signal(app: &mut App) {
    use bevy::render::view::{WindowSurfaces, create_surfaces};
    let is_lost = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(signal_hook::consts::SIGUSR2, is_lost.clone())
        .expect("it may be caught");
    let lose = |mut surfaces: ResMut<WindowSurfaces>| *surfaces = default();
    let in_between = lose.after(create_surfaces).before(prepare_windows);
    app.sub_app_mut(RenderApp)
        .add_systems(Render, in_between.run_if(move || is_lost.load(Relaxed)));
}
