//! `--screensaver`: a window on every monitor, each with its own view of one trip.

use bevy::{camera::RenderTarget, prelude::*, window::WindowRef};

use super::{
    black, dismissal,
    event_loop::windowed_app,
    live::Host,
    monitors::{self, Covers},
};
use crate::{
    frame::MainCamera,
    options::Options,
    rig::Scene,
    shell::{
        Builder,
        native::{Failure, recovery::Resume},
    },
};

pub struct Screensaver;

impl Host for Screensaver {
    const IS_UNATTENDED: bool = true;
    const IS_EXCLUSIVE: bool = true;

    fn build(self, builder: Builder, _: &Resume) -> App {
        let mut app = windowed_app(builder);
        app.add_plugins((monitors::plugin, dismissal::plugin)).add_systems(Update, add_cameras);
        app
    }

    fn give_up(self) -> Result<(), Failure> {
        black::run()
    }
}

fn add_cameras(
    mut commands: Commands,
    new: Query<(Entity, &Covers), Added<Window>>,
    options: Res<Options>,
) {
    let is_cropped = options.tour || options.depth < Scene::VOYAGE;
    for (window, covers) in &new {
        let target = RenderTarget::Window(WindowRef::Entity(window));
        commands.spawn((MainCamera { is_cropped, ..default() }, target, *covers));
    }
}
