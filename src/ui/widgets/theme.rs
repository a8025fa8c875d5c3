//! Type, colours and the translucent card that every control sits on.

use std::sync::Arc;

use bevy::prelude::Single;
use bevy_egui::{
    EguiContext,
    egui::{
        Align2, Color32, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, Response,
        Sense, Shadow, Stroke, TextStyle, Theme, Ui, Vec2, WidgetInfo, WidgetType, vec2,
    },
};

/// The side of a control: large enough for a finger.
pub const TARGET: f32 = 44.0;
/// What the zoom's ribbon takes of the top of the window.
pub const RIBBON_HEIGHT: f32 = 92.0;
pub const BRIGHT: Color32 = Color32::from_rgb(236, 239, 244);
pub const QUIET: Color32 = Color32::from_rgb(160, 168, 182);
pub const ACCENT: Color32 = Color32::from_rgb(150, 198, 255);
const GLASS: Color32 = Color32::from_rgba_premultiplied(13, 15, 21, 232);
const EDGE: Color32 = Color32::from_rgba_premultiplied(26, 27, 30, 26);
pub const HIGHLIGHT: Color32 = Color32::from_rgba_premultiplied(34, 37, 44, 30);

const FONTS: [(&str, &[u8]); 2] = [
    ("Inter", include_bytes!("../../../assets/fonts/inter.ttf")),
    ("Phosphor", include_bytes!("../../../assets/fonts/phosphor.ttf")),
];

pub fn apply_theme(mut context: Single<&mut EguiContext>) {
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in FONTS {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        for family in [FontFamily::Proportional, FontFamily::Monospace] {
            fonts.families.entry(family).or_default().push(name.into());
        }
    }
    let context = context.get_mut();
    context.set_fonts(fonts);
    context.set_theme(Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.text_styles.insert(TextStyle::Body, FontId::proportional(14.0));
        style.interaction.selectable_labels = false;
        style.visuals.override_text_color = Some(BRIGHT);
        style.visuals.window_fill = GLASS;
        style.visuals.window_stroke = Stroke::new(1.0, EDGE);
        style.visuals.popup_shadow = Shadow::NONE;
        style.visuals.menu_corner_radius = 8.into();
    });
}

pub fn card(margin: Margin) -> Frame {
    Frame::new().fill(GLASS).stroke(Stroke::new(1.0, EDGE)).corner_radius(24).inner_margin(margin)
}

/// A round button that shows `icon`. `name` is what the accessibility tree calls it.
pub fn icon_button(ui: &mut Ui, name: &str, icon: &str, is_on: bool) -> Response {
    let response = button(ui, icon, 20.0, TARGET, if is_on { ACCENT } else { BRIGHT }, is_on);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_on, name));
    response
}

/// A button that shows `text`, in the row whose title is `row`. It is named like "Speed: Slow".
pub fn choice(ui: &mut Ui, row: &str, text: &str, width: f32, is_chosen: bool) -> Response {
    let response = button(ui, text, 12.5, width, if is_chosen { BRIGHT } else { QUIET }, is_chosen);
    let name = || format!("{row}: {text}");
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_chosen, name()));
    response
}

/// Buttons never take the keyboard's focus: each has a shortcut, and Space must always pause.
fn button(
    ui: &mut Ui,
    text: &str,
    size: f32,
    width: f32,
    colour: Color32,
    is_lit: bool,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, TARGET), Sense::CLICK);
    let glow = ui.ctx().animate_bool(response.id, is_lit || response.hovered());
    let pill = rect.shrink2(if width > TARGET { vec2(1.0, 7.0) } else { Vec2::splat(4.0) });
    ui.painter().rect_filled(pill, TARGET / 2.0, HIGHLIGHT.gamma_multiply(glow));
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        text,
        FontId::proportional(size),
        colour,
    );
    response
}
