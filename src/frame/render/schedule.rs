//! The main camera's render schedule: draw a back and a front in linear light, then show them.
//!
//! The back is the sky, which seldom changes, so most frames do not draw it again. Nor do they draw
//! a zoom scene that is at rest.

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems, extract_resource::ExtractResourcePlugin,
        render_asset::RenderAssets, render_resource::*, renderer::ViewQuery, texture::GpuImage,
        view::ExtractedView,
    },
};

use super::{
    Compositing, Draw, Draws, MainCamera, RenderPhase, Viewport,
    camera::DrawSchedule,
    output::{self, Drawn},
    painter::{Attachments, Kept, Painter},
    soft::Enlarger,
    view::ViewUniform,
};
use crate::{
    flight::Lens,
    frame::{
        gpu::{DEPTH_FORMAT, HDR_FORMAT, SOLID_SAMPLES},
        quality::Tier,
    },
};

pub(super) fn plugin(app: &mut App) {
    let mut passes = Schedule::new(DrawSchedule);
    let is_zoomed = |compositing: Res<Compositing>| compositing.pinhole.is_some();
    passes.set_executor(SingleThreadedExecutor::new()).add_systems(
        (
            |mut draws: ResMut<Draws>| draws.put_in_order(),
            draw_voyage.run_if(not(is_zoomed)),
            (draw_monitor, draw_shadows, draw_zoom).chain().run_if(is_zoomed),
            output::draw_output,
        )
            .chain(),
    );
    let forget = |mut draws: ResMut<Draws>, mut kept: ResMut<Kept>| {
        draws.clear();
        kept.end_frame();
    };
    app.init_resource::<Compositing>()
        .add_plugins(ExtractResourcePlugin::<Compositing>::default())
        .sub_app_mut(RenderApp)
        .add_schedule(passes)
        .init_resource::<Draws>()
        .init_resource::<Kept>()
        .init_resource::<Drawn>()
        .init_resource::<output::OutputPipelines>()
        .add_systems(
            Render,
            (
                output::queue_pipelines.in_set(RenderSystems::PrepareBindGroups),
                forget.in_set(RenderSystems::Cleanup),
            ),
        );
}

fn draw_voyage(
    view: ViewQuery<(&ExtractedView, &MainCamera)>,
    (tier, viewport, draws): (Res<Tier>, Res<Viewport>, Res<Draws>),
    enlarger: Enlarger,
    mut drawn: ResMut<Drawn>,
    mut painter: Painter,
) {
    let (view, camera) = view.into_inner();
    let size = camera.drawn_size(view.viewport.zw(), &tier);
    let lens = camera.lens(view.viewport.zw(), &viewport);
    let uniform = ViewUniform::voyage(view.world_from_view.rotation(), lens, size.y);
    let [back, front] = ["back", "front"].map(|name| painter.scratch(name, size, HDR_FORMAT, 1));
    painter.paint_if_changed(Attachments::new(&back, size), uniform, &draws, RenderPhase::Far);
    let near = enlarger.prepare(draws.of(RenderPhase::Near), uniform, size, &mut painter);
    paint_voyage(&mut painter, (&front, size), size, uniform, &near);
    *drawn = Drawn { back: Some(back), front: Some((front, 1.0)) };
}

/// Paints the `used` part of a `whole` texture. Only meshes need a depth buffer, so a pass has one
/// only for a run of those.
fn paint_voyage(
    painter: &mut Painter,
    (colour, whole): (&TextureView, UVec2),
    used: UVec2,
    uniform: ViewUniform,
    draws: &[Draw],
) {
    let is_mesh = |draw: &Draw| !draw.vertex_buffers.is_empty();
    let runs = draws.chunk_by(|a, b| is_mesh(a) == is_mesh(b));
    for (index, run) in runs.chain(draws.is_empty().then_some(draws)).enumerate() {
        let has_depth = run.first().is_some_and(is_mesh);
        let depth = has_depth.then(|| painter.scratch("depth", whole, DEPTH_FORMAT, 1));
        let attachments =
            Attachments { depth, is_fresh: index == 0, ..Attachments::new(colour, used) };
        painter.paint(attachments, uniform, run);
    }
}

fn draw_monitor(
    (compositing, viewport, draws): (Res<Compositing>, Res<Viewport>, Res<Draws>),
    images: Res<RenderAssets<GpuImage>>,
    mut painter: Painter,
) {
    let Some((image, used)) = &compositing.monitor else { return };
    let Some(image) = images.get(image) else { return };
    let uniform = ViewUniform::voyage(Quat::IDENTITY, Lens::fitting(viewport.size), used.y);
    let voyage = [RenderPhase::Far, RenderPhase::Near].map(|phase| draws.of(phase)).concat();
    paint_voyage(&mut painter, (&image.texture_view, image.size_2d()), *used, uniform, &voyage);
}

fn draw_shadows(
    (compositing, draws, images): (Res<Compositing>, Res<Draws>, Res<RenderAssets<GpuImage>>),
    mut drawn_for: Local<Option<(AssetId<Image>, Vec3)>>,
    mut painter: Painter,
) {
    if let Some((map, sun)) = &compositing.shadows
        && let (Some(image), casters @ [_, ..]) = (images.get(map), draws.of(RenderPhase::Shadows))
        && drawn_for.replace((map.id(), *sun)) != Some((map.id(), *sun))
    {
        painter.paint(Attachments::new(&image.texture_view, image.size_2d()), default(), casters);
    }
}

fn draw_zoom(
    view: ViewQuery<(&ExtractedView, &MainCamera)>,
    (tier, compositing, draws): (Res<Tier>, Res<Compositing>, Res<Draws>),
    mut drawn: ResMut<Drawn>,
    mut painter: Painter,
) {
    let (view, camera) = view.into_inner();
    let size = camera.drawn_size(view.viewport.zw(), &tier);
    let pinhole = compositing.pinhole.expect("the run condition holds");
    let uniform = ViewUniform::zoom(pinhole, view.viewport.zw(), size.y);
    let has_solids = compositing.solidity > 0.0 && !draws.of(RenderPhase::Solids).is_empty();

    drawn.back = (!has_solids || !draws.of(RenderPhase::Space).is_empty()).then(|| {
        let back = painter.scratch("back", size, HDR_FORMAT, 1);
        painter.paint_if_changed(
            Attachments::new(&back, size),
            uniform,
            &draws,
            RenderPhase::Space,
        );
        back
    });
    drawn.front = has_solids.then(|| {
        let front = painter.scratch("front", size, HDR_FORMAT, 1);
        let samples = painter.scratch("samples", size, HDR_FORMAT, SOLID_SAMPLES);
        let depth = Some(painter.scratch("depth", size, DEPTH_FORMAT, SOLID_SAMPLES));
        let attachments =
            Attachments { resolve: Some(&front), depth, ..Attachments::new(&samples, size) };
        match compositing.monitor {
            Some(_) => painter.paint(attachments, uniform, draws.of(RenderPhase::Solids)),
            None => painter.paint_if_changed(attachments, uniform, &draws, RenderPhase::Solids),
        }
        (front, compositing.solidity)
    });
}
