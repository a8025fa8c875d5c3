//! The panel that shows AM CVn spiralling in, in time with its chirp.

use std::f64::consts::TAU;

use bevy_egui::egui::{Color32, Pos2, RichText, Sense, Shape, Stroke, Ui, lerp, pos2, vec2};

use crate::{
    flight::smoothstep,
    sound::{Inspiral, MERGER_S},
    ui::widgets::theme,
};

/// The pair is drawn going round once for this many cycles of the sound.
const CYCLES_PER_TURN: f64 = 130.0;
/// The wave has two crests for each turn.
const CYCLES_PER_CREST: f64 = CYCLES_PER_TURN / 2.0;
/// Each star's share of the distance between them, its radius and its colour.
const STARS: [(f32, f32, Color32); 2] =
    [(-0.3, 5.0, Color32::from_rgb(190, 215, 255)), (0.7, 7.0, Color32::from_rgb(255, 215, 170))];
/// By now the trails have faded.
pub const LASTS_S: f64 = MERGER_S + 2.0;
const ABOUT: &str = "A white dwarf and the helium core of another star, 970 light-years away, go \
    round each other every 17 minutes. Gravitational waves carry off their energy. This is the law that such a pair follows, with \
    millions of years pressed into seconds: an illustration, not a forecast.";

pub fn show(ui: &mut Ui, seconds: f64) {
    let (stage, _) =
        ui.allocate_exact_size(vec2(ui.available_width() - 12.0, 190.0), Sense::hover());
    let painter = ui.painter_at(stage);
    let centre = stage.center() - vec2(0.0, 22.0);
    let place = |share: f32, seconds: f64| -> Pos2 {
        let pair = Inspiral::at(seconds.max(0.0));
        let (sin, cos) = (TAU * pair.cycles / CYCLES_PER_TURN).sin_cos();
        centre + vec2(cos as f32, 0.5 * sin as f32) * share * 150.0 * pair.separation as f32
    };
    for (share, radius, colour) in STARS {
        for age in (0..90).map(|step| f64::from(step) / 90.0) {
            let ends = [age, age + 1.0 / 90.0].map(|age| place(share, seconds - 1.6 * age));
            painter.line_segment(
                ends,
                Stroke::new(1.2, colour.gamma_multiply(0.5 * (1.0 - age as f32).powi(2))),
            );
        }
        let flare = 1.0 + smoothstep(MERGER_S - 0.3, MERGER_S + 0.6, seconds) as f32;
        for halo in [2.6, 2.1, 1.7, 1.35, 1.0] {
            painter.circle_filled(
                place(share, seconds),
                radius * halo * flare.sqrt(),
                colour.gamma_multiply(halo.powi(-4)),
            );
        }
    }
    let wave = (0..=500)
        .map(|step| f64::from(step) / 502.0 * MERGER_S)
        .take_while(|time| *time <= seconds)
        .map(|time| {
            let pair = Inspiral::at(time);
            let strain = (TAU * pair.cycles / CYCLES_PER_CREST).sin() / pair.separation;
            pos2(
                lerp(stage.x_range(), (time / MERGER_S) as f32),
                stage.bottom() - 24.0 + 5.5 * strain as f32,
            )
        });
    painter.add(Shape::line(wave.collect(), Stroke::new(1.2, theme::ACCENT)));
    ui.label(RichText::new(ABOUT).size(12.5).color(theme::QUIET));
}
