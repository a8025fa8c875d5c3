//! Finds the controls by name, in the tree that egui builds for screen readers.

use bevy_egui::egui::{PlatformOutput, Rect, pos2};

/// The name and the place of each button in a frame's `output`. There are none unless the context
/// has been told to `enable_accesskit`.
pub fn named_controls(output: &PlatformOutput) -> Vec<(String, Rect)> {
    let nodes = output.accesskit_update.iter().flat_map(|update| &update.nodes);
    // In its first frame a panel is only measured, and its controls are disabled.
    let named = nodes.filter(|(_, node)| !node.is_disabled()).filter_map(|(_, node)| {
        let (name, bounds) = (node.label()?, node.bounds()?);
        let [left, top, right, bottom] =
            [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(|it| it as f32);
        Some((name.into(), Rect::from_min_max(pos2(left, top), pos2(right, bottom))))
    });
    named.collect()
}
