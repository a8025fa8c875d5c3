//! The performance overlay. It exists only while it is shown.

use bevy::{
    diagnostic::{EntityCountDiagnosticsPlugin, FrameTimeDiagnosticsPlugin},
    ecs::system::{
        SystemParamItem,
        lifetimeless::{SQuery, SRes},
    },
    prelude::*,
};
use iyes_perf_ui::{PerfUiSet, entry::PerfUiEntry, prelude::*};

use crate::{
    bake::Bake,
    frame::{GpuTime, GpuTimer, Tier},
    moment::FrameSystems,
    options::Options,
};

pub(super) fn plugin(app: &mut App) {
    let is_shown = |options: Res<Options>| options.overlay;
    let time_gpu = |timer: Res<GpuTimer>| timer.request();
    app.add_plugins((
        FrameTimeDiagnosticsPlugin::default(),
        EntityCountDiagnosticsPlugin::default(),
        PerfUiPlugin,
    ))
    .add_perf_ui_simple_entry::<GpuTimeEntry>()
    .add_perf_ui_simple_entry::<BakeEntry>()
    .add_perf_ui_simple_entry::<TierEntry>()
    .add_systems(
        Update,
        mount_overlay
            .run_if(resource_changed::<Options>)
            .in_set(FrameSystems::Intents)
            .before(PerfUiSet::Setup),
    )
    .add_systems(Update, time_gpu.run_if(is_shown));
}

fn mount_overlay(
    mut commands: Commands,
    options: Res<Options>,
    mounted: Query<Entity, With<PerfUiRoot>>,
) {
    if !options.overlay {
        mounted.iter().for_each(|root| commands.entity(root).despawn());
    } else if mounted.is_empty() {
        let plain = ColorGradient::single(Color::WHITE);
        commands.spawn((
            PerfUiRoot {
                background_color: Color::srgba_u8(14, 16, 23, 232),
                inner_background_color_highlight: Color::NONE,
                label_color: Color::srgb_u8(160, 168, 182),
                default_value_color: Color::WHITE,
                padding: 10.0,
                values_col_width: 150.0,
                ..default()
            },
            // A figure with more digits than its entry allows would show as all nines.
            PerfUiEntryFPS {
                color_gradient: plain.clone(),
                precision: 1,
                sort_key: 1,
                ..default()
            },
            PerfUiEntryFrameTime {
                color_gradient: plain.clone(),
                digits: 6,
                precision: 1,
                sort_key: 2,
                ..default()
            },
            GpuTimeEntry,
            BakeEntry,
            TierEntry,
            PerfUiEntryEntityCount { color_gradient: plain, sort_key: 6, ..default() },
        ));
    }
}

#[derive(Component)]
struct GpuTimeEntry;

impl PerfUiEntry for GpuTimeEntry {
    type SystemParam = SRes<GpuTimer>;
    type Value = GpuTime;

    fn label(&self) -> &str {
        "GPU Time"
    }

    fn sort_key(&self) -> i32 {
        3
    }

    fn update_value(&self, timer: &mut SystemParamItem<Self::SystemParam>) -> Option<GpuTime> {
        timer.latest()
    }

    fn format_value(&self, time: &GpuTime) -> String {
        format!("{}{:.1} ms", if time.is_estimate { "estimate: " } else { "" }, time.milliseconds)
    }
}

#[derive(Component)]
struct BakeEntry;

impl PerfUiEntry for BakeEntry {
    type SystemParam = (SQuery<&'static Bake>, SRes<Tier>);
    type Value = f64;

    fn label(&self) -> &str {
        "Bake"
    }

    fn sort_key(&self) -> i32 {
        4
    }

    fn update_value(&self, (bakes, tier): &mut SystemParamItem<Self::SystemParam>) -> Option<f64> {
        bakes.iter().map(|bake| bake.progress(tier.finest_level())).reduce(f64::min)
    }

    fn format_value(&self, progress: &f64) -> String {
        format!("{}%", (progress * 100.0).floor())
    }
}

#[derive(Component)]
struct TierEntry;

impl PerfUiEntry for TierEntry {
    type SystemParam = SRes<Tier>;
    type Value = Tier;

    fn label(&self) -> &str {
        "Tier"
    }

    fn sort_key(&self) -> i32 {
        5
    }

    fn update_value(&self, tier: &mut SystemParamItem<Self::SystemParam>) -> Option<Tier> {
        Some(**tier)
    }

    fn format_value(&self, tier: &Tier) -> String {
        format!("{}, at {:.0}%", tier.number, 100.0 * tier.scale())
    }
}
