//! Tells a test outside the process where the controls are. No release has this.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiOutput};

use crate::ui::named_controls;

/// Calls `publish` whenever the controls on show change, with a line for each: the x and y of its
/// middle in the window, and its name.
pub(super) fn list_controls(app: &mut App, publish: impl Fn(&str) + Send + Sync + 'static) {
    let enable = |mut context: Single<&mut EguiContext>| context.get_mut().enable_accesskit();
    let list = move |output: Single<&EguiOutput>, mut listed: Local<String>| {
        let controls = named_controls(&output.platform_output).into_iter();
        let lines = controls
            .map(|(name, it)| format!("{:.0} {:.0} {name}\n", it.center().x, it.center().y));
        let mut lines = Vec::from_iter(lines);
        lines.sort();
        if *listed != lines.concat() {
            *listed = lines.concat();
            publish(&listed);
        }
    };
    app.add_systems(PostStartup, enable).add_systems(Last, list);
}
