//! The scene camera's render schedule: draw in linear light, then show the result.

use bevy::{
    ecs::{
        schedule::{ScheduleLabel, SingleThreadedExecutor},
        system::SystemParam,
    },
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        extract_resource::ExtractResourcePlugin,
        render_asset::RenderAssets,
        render_resource::*,
        renderer::{RenderContext, ViewQuery},
        texture::{GpuImage, TextureCache},
        view::ExtractedView,
    },
};

use super::{
    Staging, Tier,
    draw::{Draw, Draws, Pass},
    output,
    view::{Binder, ViewUniform, view_layout},
};

/// The scene is drawn in half floats.
pub const SCENE_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
/// The shadow map holds heights.
pub const SHADOW_FORMAT: TextureFormat = TextureFormat::R16Float;
pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
pub(super) const SOLID_SAMPLES: u32 = 4;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ScenePasses;

/// What this frame's passes have drawn, at the tier's scale, for the output pass to show.
#[derive(Resource, Default)]
pub(super) struct Pictures {
    pub scene: Option<TextureView>,
    pub solids: Option<TextureView>,
}

pub(super) fn plugin(app: &mut App) {
    let mut passes = Schedule::new(ScenePasses);
    let is_zoomed = |staging: Res<Staging>| staging.pinhole.is_some();
    passes.set_executor(SingleThreadedExecutor::new()).add_systems(
        (
            |mut draws: ResMut<Draws>| draws.put_in_order(),
            voyage_pass,
            zoom_passes.run_if(is_zoomed),
            output::output_pass,
        )
            .chain(),
    );
    let forget = |mut draws: ResMut<Draws>, mut pictures: ResMut<Pictures>| {
        draws.clear();
        *pictures = default();
    };
    app.init_resource::<Staging>()
        .add_plugins(ExtractResourcePlugin::<Staging>::default())
        .sub_app_mut(RenderApp)
        .add_schedule(passes)
        .init_resource::<Draws>()
        .init_resource::<Pictures>()
        .init_resource::<output::OutputPipelines>()
        .add_systems(
            Render,
            (
                output::queue_pipelines.in_set(RenderSystems::PrepareBindGroups),
                forget.in_set(RenderSystems::Cleanup),
            ),
        );
}

/// Where a pass draws.
struct Canvas<'a> {
    colour: &'a TextureView,
    resolve: Option<&'a TextureView>,
    depth: Option<TextureView>,
    /// The part that is used, from the top left.
    size: UVec2,
    is_fresh: bool,
}

impl<'a> Canvas<'a> {
    fn new(colour: &'a TextureView, size: UVec2) -> Self {
        Self { colour, resolve: None, depth: None, size, is_fresh: true }
    }
}

#[derive(SystemParam)]
struct Painter<'w, 's> {
    context: RenderContext<'w, 's>,
    textures: ResMut<'w, TextureCache>,
}

impl Painter<'_, '_> {
    /// A texture that lasts while it is asked for in every frame.
    fn scratch(&mut self, size: UVec2, format: TextureFormat, sample_count: u32) -> TextureView {
        let is_sampled = sample_count == 1 && format.has_color_aspect();
        let descriptor = TextureDescriptor {
            label: Some("scratch"),
            size: Extent3d { width: size.x, height: size.y, ..default() },
            mip_level_count: 1,
            sample_count,
            dimension: TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT
                | if is_sampled { TextureUsages::TEXTURE_BINDING } else { TextureUsages::empty() },
            view_formats: &[],
        };
        self.textures.get(self.context.render_device(), descriptor).default_view
    }

    fn paint(&mut self, label: &str, canvas: Canvas, view: &BindGroup, draws: &[Draw]) {
        let ops = Operations {
            load: if canvas.is_fresh { default() } else { LoadOp::Load },
            store: if canvas.resolve.is_some() { StoreOp::Discard } else { StoreOp::Store },
        };
        let mut pass = self.context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some(label),
            color_attachments: &[Some(RenderPassColorAttachment {
                view: canvas.colour,
                depth_slice: None,
                resolve_target: canvas.resolve.map(|view| &**view),
                ops,
            })],
            depth_stencil_attachment: canvas.depth.as_ref().map(|view| {
                RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(Operations {
                        load: LoadOp::Clear(0.0),
                        store: StoreOp::Discard,
                    }),
                    stencil_ops: None,
                }
            }),
            ..default()
        });
        pass.set_viewport(0.0, 0.0, canvas.size.x as f32, canvas.size.y as f32, 0.0, 1.0);
        pass.set_bind_group(0, view, &[]);
        draws.iter().for_each(|draw| draw.record(&mut pass));
    }
}

/// Draws the voyage to the window, or to the monitor, or not at all.
fn voyage_pass(
    view: ViewQuery<&ExtractedView>,
    (tier, mut pictures): (Res<Tier>, ResMut<Pictures>),
    (staging, draws, images): (Res<Staging>, Res<Draws>, Res<RenderAssets<GpuImage>>),
    binder: Binder,
    mut painter: Painter,
) {
    let view = view.into_inner();
    let window = view.viewport.zw();
    let monitor =
        staging.monitor.as_ref().and_then(|(image, size)| Some((images.get(image)?, *size)));
    let (whole, colour, size) = match (staging.pinhole, monitor) {
        (None, _) => {
            let size = tier.scaled(window);
            (size, &*pictures.scene.insert(painter.scratch(size, SCENE_FORMAT, 1)), size)
        }
        (Some(_), Some((image, size))) => (image.size_2d(), &image.texture_view, size),
        (Some(_), None) => return,
    };
    let uniform = ViewUniform::voyage(view.world_from_view.rotation(), window.as_dvec2(), size.y);
    let lens = binder.bind(&view_layout(), uniform, &[]);

    // Only meshes need a depth buffer, so a pass has one only for a run of those.
    let is_mesh = |draw: &Draw| !draw.vertex_buffers.is_empty();
    let mut runs: Vec<_> =
        draws.of(Pass::Voyage).chunk_by(|a, b| is_mesh(a) == is_mesh(b)).collect();
    if runs.is_empty() {
        runs.push(&[]);
    }
    for (index, run) in runs.into_iter().enumerate() {
        let depth =
            run.first().is_some_and(is_mesh).then(|| painter.scratch(whole, DEPTH_FORMAT, 1));
        painter.paint(
            "voyage",
            Canvas { depth, is_fresh: index == 0, ..Canvas::new(colour, size) },
            &lens,
            run,
        );
    }
}

fn zoom_passes(
    view: ViewQuery<&ExtractedView>,
    (tier, mut pictures): (Res<Tier>, ResMut<Pictures>),
    (staging, draws, images): (Res<Staging>, Res<Draws>, Res<RenderAssets<GpuImage>>),
    mut shadows_drawn: Local<Option<(AssetId<Image>, Vec3)>>,
    binder: Binder,
    mut painter: Painter,
) {
    let view = view.into_inner();
    let size = tier.scaled(view.viewport.zw());
    let scene = pictures.scene.insert(painter.scratch(size, SCENE_FORMAT, 1));
    let uniform = ViewUniform::zoom(staging.pinhole.expect("the run condition holds"), size.y);
    let lens = binder.bind(&view_layout(), uniform, &[]);
    painter.paint("space", Canvas::new(scene, size), &lens, draws.of(Pass::Space));

    if let Some((map, sun)) = &staging.shadows
        && let (Some(image), casters @ [_, ..]) = (images.get(map), draws.of(Pass::Shadows))
        && shadows_drawn.replace((map.id(), *sun)) != Some((map.id(), *sun))
    {
        painter.paint("shadows", Canvas::new(&image.texture_view, image.size_2d()), &lens, casters);
    }
    if let meshes @ [_, ..] = draws.of(Pass::Solids) {
        let samples = painter.scratch(size, SCENE_FORMAT, SOLID_SAMPLES);
        let depth = Some(painter.scratch(size, DEPTH_FORMAT, SOLID_SAMPLES));
        let resolved = pictures.solids.insert(painter.scratch(size, SCENE_FORMAT, 1));
        painter.paint(
            "solids",
            Canvas { resolve: Some(resolved), depth, ..Canvas::new(&samples, size) },
            &lens,
            meshes,
        );
    }
}
