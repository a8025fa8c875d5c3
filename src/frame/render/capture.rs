//! Takes a picture of the view from a running window, with a second camera.

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::gpu_readback::{Readback, ReadbackComplete},
};

use super::{MainCamera, Picture, Viewport};
use crate::{
    frame::gpu::Pipelines,
    moment::{Activity, FrameSystems, Intent, Moment},
    options::Options,
};

/// The view without its controls, for a shell to keep.
#[derive(Message, Clone)]
pub struct Photograph {
    /// The pixels of the view, at the window's full size.
    pub picture: Picture,
    /// The moment that it shows.
    pub moment: Moment,
    /// The query that reopens that moment.
    pub link: String,
}

impl Photograph {
    /// A name for its file, without an extension. No other moment has the same one.
    pub fn stem(&self) -> String {
        let link = self.moment.link(&Options::default());
        let parts = [("?seed=", "yonder-"), ("&at=", "-"), ("&depth=", "-depth-"), ("&utc=", "-")];
        parts.iter().fold(link, |stem, (from, to)| stem.replace(from, to)).replace(':', "")
    }
}

/// A second camera, from when it is asked for until its picture arrives.
#[derive(Component)]
pub enum Capture {
    /// The camera waits one frame for its target to be made.
    Preparing(Handle<Image>),
    /// The camera is drawing this moment.
    Drawing(Moment),
    /// The pixels of this moment are on their way back from the GPU.
    Reading(Moment),
}

pub(super) fn plugin(app: &mut App) {
    let systems = (advance_captures, begin_capture)
        .chain()
        .in_set(FrameSystems::Pose)
        .run_if(Pipelines::ready);
    app.add_message::<Photograph>().add_systems(Update, systems);
}

fn begin_capture(
    mut commands: Commands,
    mut intents: MessageReader<Intent>,
    viewport: Res<Viewport>,
    mut images: ResMut<Assets<Image>>,
) {
    if intents.read().filter(|intent| **intent == Intent::SavePicture).count() == 0 {
        return;
    }
    let (size, image) = (viewport.size, images.add(Picture::target(viewport.size)));
    let deliver = move |read: On<ReadbackComplete>,
                        captures: Query<&Capture>,
                        options: Res<Options>,
                        mut commands: Commands| {
        if let Ok(Capture::Drawing(moment) | Capture::Reading(moment)) = captures.get(read.entity) {
            let picture = Picture::from_copy(size, &read.data);
            commands.write_message(Photograph {
                picture,
                moment: *moment,
                link: moment.link(&options),
            });
            commands.entity(read.entity).despawn();
        }
    };
    let camera = MainCamera { is_sharp: true, ..default() };
    commands
        .spawn((camera, RenderTarget::from(image.clone()), Capture::Preparing(image)))
        .observe(deliver);
}

fn advance_captures(
    mut commands: Commands,
    mut captures: Query<(Entity, &mut Capture, &mut Camera)>,
    moment: Res<Moment>,
    mut activity: ResMut<Activity>,
) {
    for (entity, mut capture, mut camera) in &mut captures {
        activity.request_frame();
        match &*capture {
            Capture::Preparing(image) => {
                commands.entity(entity).insert(Readback::texture(image.clone()));
                *capture = Capture::Drawing(*moment);
            }
            Capture::Drawing(moment) => {
                commands.entity(entity).remove::<Readback>();
                (*capture, camera.is_active) = (Capture::Reading(*moment), false);
            }
            Capture::Reading(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pictures_name_holds_its_whole_moment() {
        let stem = |link: &str| {
            let mut options = Options::default();
            options.apply_link(&format!("?seed=cafe&utc=2024-04-08T18:17&{link}")).unwrap();
            let picture = Picture { size: UVec2::ZERO, pixels: Vec::new() };
            Photograph { picture, moment: Moment::from(&options), link: link.into() }.stem()
        };
        assert_eq!(stem("at=32.25"), "yonder-0000cafe-32.25");
        assert_eq!(stem("at=32.5&depth=2.5"), "yonder-0000cafe-32.5-depth-2.5-2024-04-08T181700Z");
    }
}
