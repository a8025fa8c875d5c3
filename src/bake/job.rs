//! Jobs, and how they are cut into slices.

use std::{ops::Range, sync::Arc};

use bevy::prelude::*;

use super::{COARSE_LEVEL, Detail};

/// Slices are whole rows of workgroups.
pub(super) const WORKGROUP_SIDE: u32 = 8;
/// Smaller levels are supersampled up to this side. With fewer samples their colour would be
/// that of a few places, not the mean of the face.
const LEAST_SAMPLED_SIDE: u32 = 32;

/// Where frames take longer than this, hurrying would make them unwatchable, so it is scaled back.
const SLOW_FRAME_S: f64 = 0.1;

/// The import path of a WGSL function that returns a texel as a `vec4<f32>`. Its module binds the
/// job's parameters as a uniform at group 0, binding 1, and may bind its inputs at 3 and 4 and their
/// sampler at 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Recipe {
    /// It takes a direction, and a texel's width in radians.
    Sphere(&'static str),
    /// It takes the place on the face from 0 to 1, the face's number, and a texel's share of the
    /// face's width.
    Flat(&'static str),
    /// It fills [`Strips`](super::Strips), and takes a place on them and a texel's width. Its module may bind
    /// a second uniform at 6.
    Strip(&'static str),
}

impl Recipe {
    pub(super) fn path(self) -> &'static str {
        let (Self::Sphere(path) | Self::Flat(path) | Self::Strip(path)) = self;
        path
    }
}

/// One mip level of one [`Map`](super::Map), to be filled.
#[derive(Clone, Debug)]
pub struct Job {
    /// The mip level that the job fills.
    pub level: u32,
    /// The size of that level.
    pub size: UVec2,
    pub(super) target: Handle<Image>,
    pub(super) faces: u32,
    pub(super) recipe: Recipe,
    pub(super) parameters: Arc<[u8]>,
    pub(super) inputs: Vec<Handle<Image>>,
    /// What else there is to know, if the job is a part of a strip.
    pub(super) strip: Option<StripPart>,
}

/// Where a job's texels lie on a strip, and in its texture.
#[derive(Clone, Debug)]
pub(super) struct StripPart {
    /// The recipe's second uniform.
    pub setting: Arc<[u8]>,
    /// The first column that it fills in the texture.
    pub first_column: u32,
    /// What to add to a row of the texture to get the row of the strip.
    pub row_offset: i32,
    /// The width of a texel.
    pub texel: f32,
}

impl Job {
    /// The same job, with one or two pictures for its recipe to read.
    pub fn reading(self, inputs: &[Handle<Image>]) -> Self {
        Self { inputs: inputs.to_vec(), ..self }
    }

    /// Samples along each side of a texel.
    pub(super) fn samples(&self) -> u32 {
        (LEAST_SAMPLED_SIDE / self.size.x).max(1)
    }

    fn rows(&self) -> u32 {
        self.faces * self.size.y
    }

    fn row_cost(&self) -> u32 {
        self.size.x * self.samples().pow(2)
    }

    fn cost(&self) -> u32 {
        self.rows() * self.row_cost()
    }
}

/// Some rows of one face of a job.
#[derive(Clone, Debug)]
pub struct Slice {
    /// The job that the slice is part of.
    pub job: Job,
    /// The face of a cube map, or 0 for a sheet.
    pub face: u32,
    /// The rows of texels to fill, within that face.
    pub rows: Range<u32>,
}

/// How many calls of a recipe a frame may spend.
#[derive(Resource, Clone, Copy, Debug)]
pub struct BakeBudget {
    /// The calls in a frame while there is time to spare.
    pub steady: u32,
    /// At the most, to meet a deadline.
    pub hurried: u32,
}

impl BakeBudget {
    /// What a frame that lasts `step_s` may spend, when `needed` would be in time.
    pub(super) fn allowance(self, needed: u32, step_s: f64) -> u32 {
        let bearable = (f64::from(self.hurried) * (SLOW_FRAME_S / step_s).min(1.0)) as u32;
        needed.min(bearable).max(self.steady)
    }

    /// What strips may spend in a frame that also has a slice of a [`Bake`].
    pub(super) fn beside_a_bake(self) -> u32 {
        self.steady / 2
    }

    /// What strips may spend on ground that is not yet seen. A still has a vast budget and no use for that
    /// ground, so it spends no more than a flight.
    pub(super) fn ahead_of_need(self) -> u32 {
        self.steady.min(Self::default().steady) / 2
    }
}

impl Default for BakeBudget {
    /// Two 1024² maps with their mips take about 410 steady frames.
    fn default() -> Self {
        Self { steady: 40 * 1024, hurried: 160 * 1024 }
    }
}

/// Jobs to do in order.
#[derive(Component, Debug)]
#[require(Detail::NONE)]
pub struct Bake {
    /// The real seconds until all of it is needed. Its owner keeps this up to date. While it is
    /// infinite nobody is waiting, and the picture is finished without it.
    pub deadline_s: f64,
    jobs: Vec<Job>,
    jobs_done: usize,
    /// Rows done of the current job, counting through its faces.
    rows_done: u32,
}

impl Bake {
    /// A bake with no deadline yet. The coarse level comes first, then the smaller ones, and then
    /// each finer one.
    pub fn new(mut jobs: Vec<Job>) -> Self {
        jobs.sort_by_key(|job| (job.level < COARSE_LEVEL, job.level.abs_diff(COARSE_LEVEL)));
        Self { deadline_s: f64::INFINITY, jobs, jobs_done: 0, rows_done: 0 }
    }

    /// The jobs that are not yet whole. The targets of the others are whole in any frame drawn
    /// from now on.
    pub fn pending(&self) -> &[Job] {
        &self.jobs[self.jobs_done..]
    }

    /// The share that is done of the work down to `finest_level`.
    pub fn progress(&self, finest_level: u32) -> f64 {
        let done = self.jobs.iter().map(Job::cost).sum::<u32>() - self.cost_left();
        let wanted = self.jobs.iter().filter(|job| job.level >= finest_level).map(Job::cost);
        (f64::from(done) / f64::from(wanted.sum::<u32>())).min(1.0)
    }

    fn cost_left(&self) -> u32 {
        let begun = self.pending().first().map_or(0, |job| self.rows_done * job.row_cost());
        self.pending().iter().map(Job::cost).sum::<u32>() - begun
    }

    /// Takes the slices for a frame that lasts `step_s`.
    pub fn cut(&mut self, budget: BakeBudget, step_s: f64) -> Vec<Slice> {
        let frames_left = (self.deadline_s / step_s).floor().max(1.0);
        let needed = (f64::from(self.cost_left()) / frames_left) as u32;
        let mut allowance = budget.allowance(needed, step_s);
        let mut slices = Vec::new();
        while let Some(job) = self.pending().first().cloned() {
            let (face, first) = (self.rows_done / job.size.y, self.rows_done % job.size.y);
            let affordable = allowance / job.row_cost() / WORKGROUP_SIDE * WORKGROUP_SIDE;
            let rows = affordable.min(job.size.y - first);
            if rows == 0 {
                break;
            }
            allowance -= rows * job.row_cost();
            self.rows_done += rows;
            if self.rows_done == job.rows() {
                self.jobs[self.jobs_done].inputs.clear();
                (self.jobs_done, self.rows_done) = (self.jobs_done + 1, 0);
            }
            slices.push(Slice { job, face, rows: first..first + rows });
        }
        slices
    }
}

#[cfg(test)]
crate::checks::same_in_wgsl! {
    "bake/compute.wgsl": WORKGROUP_SIDE = WORKGROUP_SIDE;
    "campus/tree_shadow.wgsl": COARSE_LEVEL = COARSE_LEVEL;
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bake() -> Bake {
        let job = |level: u32| Job {
            target: default(),
            level,
            size: UVec2::splat(1024 >> level),
            faces: 6,
            recipe: Recipe::Flat("test"),
            parameters: default(),
            inputs: default(),
            strip: None,
        };
        Bake::new((0..8).rev().map(job).collect())
    }

    /// The slices of each frame at 60 Hz.
    fn run(mut bake: Bake, deadline_s: f64) -> Vec<Vec<Slice>> {
        bake.deadline_s = deadline_s;
        let frames = std::iter::from_fn(|| {
            let slices = bake.cut(BakeBudget::default(), 1.0 / 60.0);
            bake.deadline_s -= 1.0 / 60.0;
            (!slices.is_empty()).then_some(slices)
        });
        frames.collect()
    }

    fn cost(slices: &[Slice]) -> u32 {
        slices.iter().map(|slice| slice.rows.len() as u32 * slice.job.row_cost()).sum()
    }

    #[test]
    fn slices_cover_every_row_of_every_face_once_starting_with_the_coarse_level() {
        let baked: Vec<_> = (run(bake(), 2.0).into_iter().flatten())
            .flat_map(|slice| slice.rows.map(move |row| (slice.job.level, slice.face, row)))
            .collect();
        let faces = [3, 4, 5, 6, 7, 2, 1, 0]
            .into_iter()
            .flat_map(|level| (0..6).map(move |face| (level, face)));
        let all: Vec<_> = faces
            .flat_map(|(level, face)| (0..1024 >> level).map(move |row| (level, face, row)))
            .collect();
        assert!(baked == all);
    }

    #[test]
    fn a_far_deadline_spends_the_steady_budget_and_a_missed_one_no_more_than_the_hurried() {
        let budget = BakeBudget::default();
        let dearest = |deadline_s| run(bake(), deadline_s).iter().map(|frame| cost(frame)).max();
        assert_eq!(dearest(60.0), Some(budget.steady));
        assert_eq!(dearest(-1.0), Some(budget.hurried));
    }

    #[test]
    fn a_near_deadline_is_met() {
        assert!(run(bake(), 60.0).len() > 180);
        assert!(run(bake(), 2.0).len() <= 121);
    }
}
