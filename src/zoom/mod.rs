//! The zoom: the scenes outside the voyage, and the camera that goes through them.
//!
//! Each scene's module adds a [`Part`](parts::Part), which says what data it needs and how to spawn
//! it, and a system that poses it from the [`ZoomView`]. At depth 5 nothing here is spawned, fetched
//! or compiled.

mod backdrop;
mod campus;
mod daylight;
mod earth;
mod galaxy;
mod library;
mod marks;
mod mounting;
mod parts;
mod room;
mod solar;
mod steering;

use bevy::{math::DVec3, prelude::*};

pub use library::{Delivery, Library};
pub use parts::Mounted;
pub use steering::Zoom;

use crate::{
    astro::{AU_KM, Ephemeris, World as Body},
    bodies::PoseBodies,
    frame::{Compositing, Pinhole, Viewport},
    moment::{Blackout, FrameSystems, Intent, Label, Labels, Moment},
    rig::{Rig, Scene, Shot},
};

/// The near plane, as a share of the distance to the monitor.
const NEAR_SHARE: f64 = 0.03;

/// The camera and the light of this frame. It exists only while the zoom is drawn.
#[derive(Resource, Deref)]
pub struct ZoomView {
    #[deref]
    shot: Shot,
    /// Earth, from the Sun, and the Moon, from Earth, in AU.
    earth: DVec3,
    moon: DVec3,
    daylight: daylight::Daylight,
}

/// The ephemeris, once it has arrived.
#[derive(Resource, Deref)]
struct Almanac(Ephemeris);

/// Where the scenes' systems go. They run only while there is a [`ZoomView`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct PoseScenes;

pub(crate) fn plugin(app: &mut App) {
    let has_view = resource_exists::<ZoomView>;
    app.configure_sets(
        Update,
        PoseScenes
            .in_set(FrameSystems::Pose)
            .after(update_zoom_view)
            .before(PoseBodies)
            .run_if(has_view),
    )
    .add_systems(Update, update_zoom_view.in_set(FrameSystems::Pose))
    .add_plugins((mounting::plugin, steering::plugin, marks::plugin))
    .add_plugins((
        backdrop::plugin,
        galaxy::plugin,
        solar::plugin,
        earth::plugin,
        campus::plugin,
        room::plugin,
    ));
}

/// Whether the depth needs a scene whose data or pipelines have yet to arrive.
pub fn is_loading(world: &World) -> bool {
    !world.resource::<parts::Wants>().awaited.is_empty()
}

/// A run condition that holds at the depths where `scene` shows.
fn is_seen(scene: Scene) -> impl Fn(Res<Moment>) -> bool {
    move |moment| scene.is_seen_at(moment.depth)
}

/// Works out the [`ZoomView`], and clears what the scenes publish anew in each frame.
fn update_zoom_view(
    mut commands: Commands,
    (moment, viewport, zoom, wants): (Res<Moment>, Res<Viewport>, Res<Zoom>, Res<parts::Wants>),
    almanac: Option<Res<Almanac>>,
    scenes: Query<&Visibility, With<Mounted>>,
    (mut compositing, mut blackout): (ResMut<Compositing>, ResMut<Blackout>),
    mut labels: ResMut<Labels>,
) {
    labels.clear();
    blackout.0 =
        if wants.open(moment.depth).contains(&moment.depth) { zoom.blackout() } else { 1.0 };
    *compositing = Compositing { streaks: zoom.streaks(), ..default() };
    // Until the room is ready the camera waits so near the screen that the voyage can stand in.
    let is_drawn = scenes.iter().any(|visibility| visibility != Visibility::Hidden);
    let Some(almanac) = almanac.filter(|_| is_drawn) else {
        return commands.remove_resource::<ZoomView>();
    };
    let aspect = f64::from(viewport.size.x) / f64::from(viewport.size.y);
    // In real time a scene at rest then changes, and is drawn, once a second.
    let utc = moment.utc.whole();
    let shot = Rig::new(&almanac, utc, aspect).shot(moment.depth);
    let indoors = shot.pose(Scene::Room);
    let near_m = (NEAR_SHARE * indoors.position.length()) as f32;
    compositing.pinhole = Some(Pinhole { half_tans: indoors.half_tans(aspect), near_m });
    let [earth, moon] =
        [Body::Earth, Body::Moon].map(|body| almanac.position_km(body, utc) / AU_KM);
    commands.insert_resource(ZoomView {
        shot,
        earth,
        moon,
        daylight: daylight::Daylight::at(&shot, -earth),
    });
}

impl ZoomView {
    /// The turn from `scene`'s axes to the camera's, for a shader.
    fn view_from(&self, scene: Scene) -> Mat3 {
        Mat3::from_quat(self.pose(scene).orientation.inverse().as_quat())
    }

    /// A name for `point` of `scene`, if that is ahead.
    fn label(
        &self,
        text: &str,
        scene: Scene,
        point: DVec3,
        opacity: f64,
        intent: Option<Intent>,
    ) -> Option<Label> {
        let place = self.pose(scene).project(point).filter(|_| opacity > 0.0)?.as_vec2();
        Some(Label { text: text.into(), place, opacity: opacity as f32, intent })
    }
}
