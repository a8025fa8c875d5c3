//! The pipelines that a [`Material`] is drawn with.

use bevy::{mesh::VertexBufferLayout, prelude::*, render::render_resource::*};

use super::{Material, Proxy, quads::quads_layout};
use crate::frame::{
    gpu::{DEPTH_FORMAT, HDR_FORMAT, SHADOW_FORMAT, SOLID_SAMPLES, Shaders},
    render::{Layer, RenderPhase, enlarging_layout, view_layout},
};

/// The pipeline of one of `M`'s variants. `layout` is that of its own bind group.
pub(super) fn descriptor<M: Material>(
    shaders: &Shaders,
    layout: &BindGroupLayoutDescriptor,
    entry_point: &'static str,
) -> RenderPipelineDescriptor {
    let is_mesh = matches!(M::PROXY, Proxy::InstancedMesh(_) | Proxy::Mesh(_));
    let phase = M::LAYER.phase(M::HALF);
    let has_depth = phase == RenderPhase::Solids || (is_mesh && phase == RenderPhase::Near);
    RenderPipelineDescriptor {
        label: Some(M::SHADER.into()),
        layout: [view_layout(), layout.clone()]
            .into_iter()
            .chain((M::PROXY == Proxy::Quads).then(quads_layout))
            .collect(),
        vertex: VertexState {
            shader: shaders.get(M::SHADER),
            buffers: vertex_buffers(M::PROXY),
            ..default()
        },
        primitive: match is_mesh || M::PROXY == Proxy::Quads {
            true => PrimitiveState {
                cull_mode: (has_depth && is_mesh).then_some(Face::Back),
                ..default()
            },
            false => PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..default() },
        },
        multisample: MultisampleState {
            count: if phase == RenderPhase::Solids { SOLID_SAMPLES } else { 1 },
            ..default()
        },
        depth_stencil: has_depth.then(|| DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(M::LAYER != Layer::Foliage),
            depth_compare: Some(CompareFunction::Greater),
            stencil: default(),
            bias: default(),
        }),
        fragment: Some(FragmentState {
            shader: shaders.get(M::SHADER),
            entry_point: Some(entry_point.into()),
            targets: vec![Some(target(M::LAYER))],
            ..default()
        }),
        ..default()
    }
}

/// The pipeline that shows a soft material's small picture on the same proxy.
pub(super) fn enlarging(
    shaders: &Shaders,
    mut descriptor: RenderPipelineDescriptor,
) -> RenderPipelineDescriptor {
    descriptor.layout.push(enlarging_layout());
    let shader = shaders.get("frame/enlarge.wgsl");
    let fragment =
        descriptor.fragment.map(|own| FragmentState { shader, entry_point: None, ..own });
    RenderPipelineDescriptor { fragment, ..descriptor }
}

fn vertex_buffers(proxy: Proxy) -> Vec<VertexBufferLayout> {
    let vectors = |mode, count| {
        VertexBufferLayout::from_vertex_formats(mode, vec![VertexFormat::Float32x4; count])
    };
    match proxy {
        Proxy::Quad | Proxy::Ribbon | Proxy::Thread | Proxy::Quads => Vec::new(),
        Proxy::Mesh(length) => vec![vectors(VertexStepMode::Vertex, length)],
        Proxy::InstancedMesh(length) => vec![
            vectors(VertexStepMode::Instance, length).offset_locations_by(2),
            vectors(VertexStepMode::Vertex, 2),
        ],
    }
}

fn target(layer: Layer) -> ColorTargetState {
    let greatest = BlendComponent {
        operation: BlendOperation::Max,
        dst_factor: BlendFactor::One,
        ..default()
    };
    let (format, blend) = match layer {
        Layer::Shadow => (SHADOW_FORMAT, Some(BlendState { color: greatest, alpha: greatest })),
        // The room is opaque, and blending four samples is much of what a pixel of it would cost.
        Layer::Interior => (HDR_FORMAT, None),
        _ => (HDR_FORMAT, Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
    };
    ColorTargetState { blend, ..format.into() }
}
