//! The far stars: one instanced draw that nothing but a new seed changes.

use bevy::{
    prelude::*,
    render::{render_resource::AsBindGroup, storage::ShaderBuffer},
};

use crate::{
    bodies::black_body,
    frame::{Instances, Layer, Material, MaterialPlugin, Proxy},
    moment::{FrameSystems, Moment},
    universe::{FarStar, Seed, far_stars},
};

/// The light of the faintest star, summed over its pixels in a 1080-line frame.
const FAINTEST_LIGHT: f32 = 0.075;
/// The eye sees less colour in a star than is there.
const SATURATION: f32 = 0.7;

/// Draws the far stars of a trip. It binds nothing, so it cannot know where the ship is.
#[derive(Component, AsBindGroup, Clone)]
pub struct StarMaterial {
    seed: Seed,
}

impl Material for StarMaterial {
    const SHADER: &str = "voyage/stars.wgsl";
    const LAYER: Layer = Layer::Sky;
    const PROXY: Proxy = Proxy::InstancedQuads(2);
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<StarMaterial>::default())
        .add_systems(Update, mount.in_set(FrameSystems::Mount));
}

fn mount(
    mut commands: Commands,
    mounted: Option<Single<(Entity, &StarMaterial)>>,
    moment: Res<Moment>,
    mut buffers: ResMut<Assets<ShaderBuffer>>,
) {
    match mounted.as_deref() {
        Some((_, stars)) if stars.seed == moment.seed => return,
        Some((entity, _)) => commands.entity(*entity).despawn(),
        None => {}
    }
    let stars: Vec<_> = far_stars(moment.seed).into_iter().map(instance).collect();
    let instances = Instances::new(&mut buffers, &stars);
    commands.spawn((Name::new("Far stars"), StarMaterial { seed: moment.seed }, instances));
}

fn instance(star: FarStar) -> [Vec4; 2] {
    let colour = Vec3::ONE.lerp(black_body(star.kelvin as f32), SATURATION);
    [star.direction.as_vec3(), colour * star.flux as f32 * FAINTEST_LIGHT].map(|v| v.extend(0.0))
}
