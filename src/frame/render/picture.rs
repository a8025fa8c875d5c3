//! Pixels read back from the GPU, and taking them from a running window.

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::{
        gpu_readback::{Readback, ReadbackComplete},
        render_resource::{TextureFormat, TextureUsages},
        renderer::RenderDevice,
    },
};

use crate::{
    frame::{Pipelines, SceneCamera, Viewport, render_target},
    moment::{Activity, FrameSystems, Intent, Moment},
    options::zoom_part,
    rig::Scene,
};

pub const PICTURE_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

/// Pixels read back from the GPU.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// Its width and height.
    pub size: UVec2,
    /// Its RGBA bytes, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// The keyword of the PNG text chunk that holds a picture's link. People keep their pictures.
    pub const LINK_KEYWORD: &str = "Comment";

    /// An image for a camera to draw into, that can be read back.
    pub fn target(size: UVec2) -> Image {
        let mut image = render_target(size, PICTURE_FORMAT);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        image
    }

    /// The bytes from one row to the next in a buffer that a texture is copied to.
    pub fn stride(size: UVec2) -> usize {
        RenderDevice::align_copy_bytes_per_row(4 * size.x as usize)
    }

    /// Reads such a buffer.
    pub fn from_copy(size: UVec2, bytes: &[u8]) -> Self {
        let rows = bytes.chunks(Self::stride(size));
        let rows: Vec<_> = rows.map(|row| &row.as_chunks().0[..size.x as usize]).collect();
        Self { size, pixels: rows.concat() }
    }

    /// A PNG file, with `link` in it.
    pub fn png(&self, link: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        // A browser does this between two frames.
        if cfg!(target_arch = "wasm32") {
            encoder.set_compression(png::Compression::Fast);
        }
        let colours: Vec<_> = self.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        (encoder.add_text_chunk(Self::LINK_KEYWORD.into(), link.into()))
            .and_then(|()| encoder.write_header()?.write_image_data(&colours))
            .expect("a link is ASCII, and a vector grows to fit");
        bytes
    }
}

/// The view without its controls, for a shell to keep.
#[derive(Message, Clone)]
pub struct Photograph {
    /// What was seen.
    pub picture: Picture,
    /// When.
    pub moment: Moment,
}

impl Photograph {
    /// A name for its file, without an extension. No other moment has the same one.
    pub fn stem(&self) -> String {
        let Moment { seed, at, depth, utc, .. } = self.moment;
        let zoom = zoom_part(depth, Some(utc).filter(|_| depth < Scene::VOYAGE));
        let zoom = zoom.replace("&depth=", "-depth-").replace("&utc=", "-").replace(':', "");
        format!("yonder-{seed}-{at}{zoom}")
    }
}

/// A second camera, from when it is asked for until its picture arrives.
#[derive(Component)]
pub enum Capture {
    /// Its first frame makes its target.
    Loading(Handle<Image>),
    /// It is drawing this moment.
    Open(Moment),
    /// Its pixels are on their way back.
    Developing(Moment),
}

pub fn plugin(app: &mut App) {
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
                        mut commands: Commands| {
        if let Ok(Capture::Open(moment) | Capture::Developing(moment)) = captures.get(read.entity) {
            let picture = Picture::from_copy(size, &read.data);
            commands.write_message(Photograph { picture, moment: *moment });
            commands.entity(read.entity).despawn();
        }
    };
    let camera = SceneCamera { is_sharp: true, ..default() };
    commands
        .spawn((camera, RenderTarget::from(image.clone()), Capture::Loading(image)))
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
            Capture::Loading(image) => {
                commands.entity(entity).insert(Readback::texture(image.clone()));
                *capture = Capture::Open(*moment);
            }
            Capture::Open(moment) => {
                commands.entity(entity).remove::<Readback>();
                (*capture, camera.is_active) = (Capture::Developing(*moment), false);
            }
            Capture::Developing(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::Options;

    #[test]
    fn a_pictures_name_holds_its_whole_moment() {
        let stem = |link: &str| {
            let mut options = Options::default();
            options.apply_link(&format!("?seed=cafe&utc=2024-04-08T18:17&{link}")).unwrap();
            let picture = Picture { size: UVec2::ZERO, pixels: Vec::new() };
            Photograph { picture, moment: Moment::from(&options) }.stem()
        };
        assert_eq!(stem("at=32.25"), "yonder-0000cafe-32.25");
        assert_eq!(stem("at=32.5&depth=2.5"), "yonder-0000cafe-32.5-depth-2.5-2024-04-08T181700Z");
    }
}
