//! The app without a window, stepped by hand. It draws through the same plugins as the window.

use std::time::Duration;

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        render_asset::RenderAssets,
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
        settings::WgpuSettings,
        texture::GpuImage,
    },
    time::TimeUpdateStrategy,
    window::ExitCondition,
};

use super::{Failure, data};
use crate::{
    YonderPlugin,
    bake::BakeBudget,
    frame::{PipelineState, Pipelines, SceneCamera, render_target},
    moment::{Playback, Sight},
    options::Options,
    shell::engine,
};

/// With nobody watching, slices need only be short enough not to trip a driver's watchdog.
const UNWATCHED_BUDGET: BakeBudget = BakeBudget { steady: 1 << 20, hurried: 1 << 20 };
/// Long steps get fades over with.
const SETTLING_STEP: Duration = Duration::from_secs(1);

/// Pixels read back from the GPU.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// Its width and height.
    pub size: UVec2,
    /// Its RGBA bytes, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

/// An app that draws into an image.
pub struct Headless {
    /// The app, for changing the moment and looking at the world.
    pub app: App,
    camera: Entity,
    target: Handle<Image>,
}

impl Headless {
    /// Starts the renderer. Like Bevy, this panics if there is no GPU.
    pub fn new(options: Options, size: UVec2, gpu: WgpuSettings) -> Self {
        let render = RenderPlugin {
            render_creation: gpu.into(),
            synchronous_pipeline_compilation: true,
            ..default()
        };
        let windows = WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        };
        let mut app = App::new();
        app.add_plugins((
            engine::renderer(windows, |_: &mut App| {}, render),
            YonderPlugin(options),
            data::plugin,
        ));
        app.finish();
        app.cleanup();
        let camera = app.world_mut().spawn(SceneCamera).id();
        let mut headless = Self { app, camera, target: default() };
        headless.resize(size);
        headless
    }

    /// Draws into an image of another size from now on.
    pub fn resize(&mut self, size: UVec2) {
        let mut image = render_target(size, TextureFormat::Rgba8UnormSrgb);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let world = self.app.world_mut();
        self.target = world.resource_mut::<Assets<Image>>().add(image);
        world.entity_mut(self.camera).insert(RenderTarget::from(self.target.clone()));
    }

    /// Runs one frame that covers `step`, and waits for the GPU to finish it.
    pub fn step(&mut self, step: Duration) -> Result<(), Failure> {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(step)).update();
        if let PipelineState::Failed(reason) = self.app.world().resource::<Pipelines>().state() {
            return Err(Failure(format!("a shader did not compile: {reason}")));
        }
        match self.app.should_exit() {
            Some(_) => Err(Failure("the GPU failed while drawing".into())),
            None => self.wait(),
        }
    }

    /// Holds the moment until its picture is finished, and returns that.
    pub fn still(&mut self) -> Result<Picture, Failure> {
        let world = self.app.world_mut();
        let paused = std::mem::replace(&mut world.resource_mut::<Playback>().paused, true);
        let budget = std::mem::replace(&mut *world.resource_mut(), UNWATCHED_BUDGET);
        // The first frame tells the camera its size and mounts the moment.
        self.step(SETTLING_STEP)?;
        self.set_drawing(false);
        while !self.app.world().resource::<Sight>().is_finished {
            self.step(SETTLING_STEP)?;
        }
        self.set_drawing(true);
        self.step(SETTLING_STEP)?;
        self.app.insert_resource(budget).world_mut().resource_mut::<Playback>().paused = paused;
        self.picture()
    }

    /// The last frame drawn.
    pub fn picture(&self) -> Result<Picture, Failure> {
        self.read(&self.target, 0, 0)
    }

    /// One mip level of one layer of an 8-bit RGBA image.
    pub fn read(&self, image: &Handle<Image>, level: u32, layer: u32) -> Result<Picture, Failure> {
        let world = self.app.sub_app(RenderApp).world();
        let image =
            world.resource::<RenderAssets<GpuImage>>().get(image).expect("a frame has uploaded it");
        let size = image.size_2d() >> level;
        let stride = RenderDevice::align_copy_bytes_per_row(4 * size.x as usize);
        let device = world.resource::<RenderDevice>();
        let buffer = device.create_buffer(&BufferDescriptor {
            label: Some("readback"),
            size: stride as u64 * u64::from(size.y),
            usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut encoder = device.create_command_encoder(&default());
        encoder.copy_texture_to_buffer(
            TexelCopyTextureInfo {
                mip_level: level,
                origin: Origin3d { x: 0, y: 0, z: layer },
                ..image.texture.as_image_copy()
            },
            TexelCopyBufferInfo {
                buffer: &buffer,
                layout: TexelCopyBufferLayout { bytes_per_row: Some(stride as u32), ..default() },
            },
            Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        );
        world.resource::<RenderQueue>().submit([encoder.finish()]);

        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(MapMode::Read, .., move |outcome| _ = sender.send(outcome));
        self.wait()?;
        if mapped.try_recv() != Ok(Ok(())) {
            return Err(Failure("the GPU did not return the picture".into()));
        }
        let bytes = buffer.get_mapped_range(..);
        let rows: Vec<_> =
            bytes.chunks(stride).map(|row| &row.as_chunks().0[..size.x as usize]).collect();
        Ok(Picture { size, pixels: rows.concat() })
    }

    fn set_drawing(&mut self, is_active: bool) {
        self.app.world_mut().get_mut::<Camera>(self.camera).expect("it is a camera").is_active =
            is_active;
    }

    fn wait(&self) -> Result<(), Failure> {
        let waited =
            self.app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely());
        waited.map(drop).map_err(|error| Failure(format!("the GPU stopped answering: {error}")))
    }
}
