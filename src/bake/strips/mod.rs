//! Nested strips along a track, filled just ahead of where they are seen: a clipmap (Tanner 1998).
//!
//! A place on the track is a distance across it, from -1 to 1, and a distance along it. Level n has texels
//! 2^-n wide on the track. Each level holds as many rows as the next, round a *focus* that moves along the track, in a
//! ring buffer. A texel depends only on its place, so it does not matter how the focus came to where it is.

mod texture;

use std::{ops::Range, sync::Arc};

use bevy::{
    prelude::*,
    render::render_resource::{ShaderType, encase},
};

use self::texture::LAYERS;
pub use self::texture::StripTexture;
use super::{
    Detail, Job, Recipe, Slice,
    job::{StripPart, WORKGROUP_SIDE},
    reveal::APPEAR_S,
};
use crate::frame::uniform_bytes;

const COARSEST: u32 = 4;
/// Texels widen away from the track, where the ground is seen at a slant that narrows them again. So each level
/// reaches a third further to the side, and its last columns are 1.8 times as wide as its first.
const SPREAD: f32 = 0.5;
/// Nothing shows until this level is whole, or the finest that is wanted if that is coarser.
const FIRST_SHOWN: f64 = 6.0;
/// The share of a level's rows that is shown. The rest are filled ahead of need.
const SHOWN_SHARE: f64 = 0.875;
/// A level is filled from when the finest that is wanted is this near to needing it.
const LEVEL_LEAD: f64 = 0.6;
/// Levels fade in twice as fast as a map's do, since a jump has twice as many to wait for.
const LEVEL_FADE_S: f64 = 0.5 * Detail::LEVEL_FADE_S;
/// Rows are counted in groups of this many, as they are baked.
const GROUP: i32 = WORKGROUP_SIDE as i32;

/// A [`Recipe::Strip`] and its parameters.
#[derive(Clone, Debug)]
pub struct StripRecipe {
    recipe: Recipe,
    parameters: Arc<[u8]>,
}

impl StripRecipe {
    /// `recipe`, with `parameters` for its first uniform.
    pub fn new(
        recipe: Recipe,
        parameters: &(impl ShaderType + encase::internal::WriteInto),
    ) -> Self {
        Self { recipe, parameters: uniform_bytes(parameters).into() }
    }
}

/// The part of the strips that is seen. Their owner keeps it up to date.
#[derive(Clone, Debug, Default)]
pub struct StripWindow {
    /// The place along the track that every level holds.
    pub focus: f64,
    /// The share of each level that is behind the focus.
    pub behind: f64,
    /// The stretch of the track outside which nothing is seen.
    pub seen: Range<f64>,
    /// The finest level that a pixel needs. A fraction is how far the next one up has faded in.
    pub finest: f64,
    /// The most texels across that a level needs. It is rounded up to a power of two.
    pub columns: u32,
}

/// The groups of rows that a level holds, and how wide they are.
#[derive(Clone, Debug, Default)]
struct Held {
    groups: Range<i32>,
    columns: u32,
}

/// Strips that are kept filled round a window. Their [`Detail`] counts the levels that have yet to show.
#[derive(Component, Debug)]
#[require(Detail::NONE)]
pub struct Strips {
    /// The texture, for a material to sample.
    pub image: Handle<Image>,
    /// What is seen of them.
    pub window: StripWindow,
    recipe: StripRecipe,
    setting: Arc<[u8]>,
    width: u32,
    /// From the coarsest level on.
    held: Vec<Held>,
    shown: f64,
}

impl Strips {
    /// Empty strips that take over `texture`, with `setting` for their recipe's second uniform.
    pub fn new(
        texture: StripTexture,
        recipe: StripRecipe,
        setting: &(impl ShaderType + encase::internal::WriteInto),
    ) -> Self {
        let StripTexture { image, width } = texture;
        let held = vec![default(); (width.ilog2() + LAYERS - 2 - COARSEST) as usize];
        let setting = uniform_bytes(setting).into();
        Self { image, window: default(), recipe, setting, width, held, shown: 0.0 }
    }

    /// The finest level that may be sampled in this frame.
    pub fn shown(&self) -> f64 {
        self.shown.max(COARSEST.into())
    }

    /// How many texels of any level may be sampled behind the focus, ahead of it, and to either side.
    pub fn reach(&self) -> Vec3 {
        let (rows, behind) = (self.shown_rows() as f32, self.window.behind as f32);
        let column = (self.columns() / 2 - 1) as f32;
        let across = column / (1.0 - column * SPREAD / self.width as f32);
        Vec3::new(rows * behind, rows * (1.0 - behind), across)
    }

    fn columns(&self) -> u32 {
        self.window.columns.next_power_of_two().clamp(self.width / 4, self.width)
    }

    fn shown_rows(&self) -> f64 {
        SHOWN_SHARE * f64::from(self.columns() / 2)
    }

    /// The finest level that is wanted, when `skipped` levels are left out.
    fn finest(&self, skipped: u32) -> f64 {
        let limit = COARSEST as usize + self.held.len() - 1;
        (self.window.finest.min(limit as f64) - f64::from(skipped)).max(COARSEST.into())
    }

    /// The groups of rows of `level` that are seen, and those that it should hold.
    fn wanted(&self, level: u32) -> [Range<i32>; 2] {
        let StripWindow { focus, behind, seen, .. } = &self.window;
        let (scale, rows) = (f64::from(1 << level), self.shown_rows());
        let first = focus * scale - behind * rows;
        // Filtering reads a row more at each end.
        let start = (first.max(seen.start * scale) as i32 - 2).div_euclid(GROUP);
        let end = ((first + rows).min(seen.end * scale) as i32 + 2).div_euclid(GROUP) + 1;
        let room = self.columns() as i32 / 2 / GROUP;
        [start..end, start..(end + room / 8).min(start + room)]
    }

    /// The finest level down to which all that is seen is held.
    fn finest_whole(&self) -> u32 {
        let is_whole = |(level, held): &(u32, &Held)| {
            let [seen, _] = self.wanted(*level);
            held.columns == self.columns_of(*level)
                && held.groups.start <= seen.start
                && seen.end <= held.groups.end
        };
        COARSEST - 1 + (COARSEST..).zip(&self.held).take_while(is_whole).count() as u32
    }

    fn columns_of(&self, level: u32) -> u32 {
        self.columns().min(2 << level)
    }

    /// Whether anything that is seen has yet to be baked.
    pub(super) fn is_behind(&self, skipped: u32) -> bool {
        f64::from(self.finest_whole()) < self.finest(skipped)
    }

    /// Takes slices worth up to `allowance` calls: of what is seen, coarsest first, and with up to `spare` of
    /// those, of what soon will be.
    pub(super) fn cut(&mut self, skipped: u32, mut allowance: u32, spare: u32) -> Vec<Slice> {
        let (mut slices, finest, whole) = (Vec::new(), self.finest(skipped), allowance);
        for level in COARSEST..=finest.ceil() as u32 {
            self.fill(level, self.wanted(level)[0].clone(), &mut allowance, &mut slices);
        }
        let mut spare = spare.saturating_sub(whole - allowance);
        for level in (COARSEST..=(finest + LEVEL_LEAD).ceil() as u32).take(self.held.len()) {
            self.fill(level, self.wanted(level)[1].clone(), &mut spare, &mut slices);
        }
        slices
    }

    /// Grows what `level` holds towards `groups`, as far as `allowance` goes.
    fn fill(
        &mut self,
        level: u32,
        groups: Range<i32>,
        allowance: &mut u32,
        slices: &mut Vec<Slice>,
    ) {
        let (columns, ring) = (self.columns_of(level), self.width as i32 / 2 / GROUP);
        let mut held = self.held[(level - COARSEST) as usize].clone();
        if held.columns != columns
            || held.groups.end < groups.start
            || groups.end < held.groups.start
        {
            held = Held { groups: groups.start..groups.start, columns };
        }
        let group_cost = columns * WORKGROUP_SIDE;
        while let affordable @ 1.. = (*allowance / group_cost) as i32 {
            let Range { start, end } = held.groups;
            // A slice stops where the ring wraps, and what it overwrites is at the other end.
            let new = if groups.start < start {
                let from =
                    (start - affordable).max(groups.start).max((start - 1).div_euclid(ring) * ring);
                held.groups = from..end.min(from + ring);
                from..start
            } else if end < groups.end {
                let to = (end + affordable).min(groups.end).min((end.div_euclid(ring) + 1) * ring);
                held.groups = start.max(to - ring)..to;
                end..to
            } else {
                break;
            };
            *allowance -= new.len() as u32 * group_cost;
            slices.push(self.slice(level, new.start * GROUP..new.end * GROUP));
        }
        self.held[(level - COARSEST) as usize] = held;
    }

    fn slice(&self, level: u32, rows: Range<i32>) -> Slice {
        let (columns, first) =
            (self.columns_of(level), rows.start.rem_euclid(self.width as i32 / 2));
        let layer = (level + 2).saturating_sub(self.width.ilog2());
        let middle = if layer == 0 { 3 << level } else { self.width / 2 };
        let strip = StripPart {
            setting: self.setting.clone(),
            first_column: middle - columns / 2,
            row_offset: rows.start - first,
            texel: 1.0 / (1 << level) as f32,
        };
        let job = Job {
            level: 0,
            size: UVec2::new(columns, self.width / 2),
            target: self.image.clone(),
            faces: LAYERS,
            recipe: self.recipe.recipe,
            parameters: self.recipe.parameters.clone(),
            inputs: Vec::new(),
            strip: Some(strip),
        };
        Slice { job, face: layer, rows: first as u32..first as u32 + rows.len() as u32 }
    }

    /// Fades in what is whole, once this frame's slices have been cut. What is not whole goes at once.
    pub(super) fn reveal(&mut self, skipped: u32, step_s: f64, detail: &mut Detail) {
        let (finest, whole) = (self.finest(skipped), f64::from(self.finest_whole()));
        let first = FIRST_SHOWN.min(finest);
        self.shown = (self.shown + step_s / LEVEL_FADE_S).max(first).min(whole.min(finest));
        detail.finest_level = f64::from(skipped) + finest - self.shown;
        if whole >= first {
            detail.presence = (detail.presence + step_s / APPEAR_S).min(1.0);
        }
    }
}

#[cfg(test)]
crate::checks::same_in_wgsl! {
    "lib/strips.wgsl": COARSEST = COARSEST, SPREAD = SPREAD;
}

#[cfg(test)]
mod tests;
