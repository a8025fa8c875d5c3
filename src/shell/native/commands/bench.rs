//! `yonder bench`: the cost of a finished frame, GPU work included, for each sort of scene.
//!
//! Each case has an app of its own, baked once, and the cases take turns frame by frame, so that a
//! machine that slows down half-way slows them all alike.

use std::time::{Duration, Instant};

use bevy::{math::DVec2, prelude::*, render::renderer::RenderDevice};
use clap::ArgMatches;
use serde::Serialize;

use super::{Error, Subcommand, arguments::switch, print};
use crate::{
    bake::{Bake, BakeBudget, Map},
    flight::{At, Leg, Lens},
    moment::Moment,
    options::Options,
    rig::Scene,
    shell::{
        Headless, gpu_settings,
        native::{Failure, recovery::start::start},
        nudge::nudged,
    },
    universe::{Encounter, Kind, Kinds, Seed},
    voyage::{DustMaterial, Sky, Stage},
};

const DEFAULT_SIZE: UVec2 = UVec2::new(3024, 1964);
const DEFAULT_SEED: Seed = Seed(1);
const ROUNDS: usize = 15;
const STEP: Duration = Duration::from_micros(16_667);
/// Dusk at Stanford, when the sun, the lamps and the stars all show.
const UTC: &str = "2026-10-20T01:24";
/// In `hop` the campus, the room and the voyage are all there at once.
const DEPTHS: [(&str, f64); 7] = [
    ("depth-0", 0.0),
    ("depth-1", 1.0),
    ("depth-2", 2.0),
    ("depth-3", 3.0),
    ("depth-4", 4.0),
    ("hop", 3.7),
    ("resting", 3.0),
];

/// Each encounter case's kind, a word that its description must have, and the least share of the
/// frame that it should cover.
const ENCOUNTERS: [(&str, Kind, &str, f64); 8] = [
    ("ocean", Kind::Planet, "ocean", 0.25),
    ("land", Kind::Planet, "desert", 0.25),
    ("ringed", Kind::Planet, "ringed", 0.15),
    ("nebula", Kind::Nebula, "emission", 0.25),
    ("asteroid", Kind::Asteroid, "field", 0.0),
    ("comet", Kind::Comet, "", 0.0),
    ("star", Kind::Star, "", 0.0),
    ("black-hole", Kind::BlackHole, "", 0.0),
];

struct Case {
    name: &'static str,
    app: Headless,
    coverage: f64,
    times_ms: Vec<f64>,
    /// A frame that repeats the last costs less, so all but one case go to and fro between two moments.
    is_moving: bool,
    has_strayed: bool,
}

/// One line of `--json`. Its fields are part of the public interface.
#[derive(Serialize)]
struct Row {
    case: &'static str,
    ms: f64,
    ratio: f64,
    coverage: f64,
    /// What is allocated on the GPU, where the backend says.
    gpu_mb: Option<u64>,
    /// The part of that which is cube maps: all that a planet has of its own.
    globes_mb: Option<u64>,
    seed: String,
    at: f64,
    depth: f64,
    utc: String,
}

impl Case {
    /// A case that stands, finished, at `at`.
    fn new(name: &'static str, options: &Options, at: At) -> Result<Self, Failure> {
        let size = options.size.unwrap_or(DEFAULT_SIZE);
        let options = Options { at: None, paused: true, ..options.clone() };
        let mut case = Self {
            name,
            app: start(|| Headless::new(options, size, gpu_settings()))?,
            coverage: 0.0,
            times_ms: Vec::new(),
            is_moving: true,
            has_strayed: false,
        };
        case.go_to(at);
        case.app.still()?;
        Ok(case)
    }

    /// The costliest frame of the closest of a trip's first few such passes.
    fn encounter(
        options: &Options,
        seed: Seed,
        (name, kind, word, least_coverage): (&'static str, Kind, &str, f64),
    ) -> Result<Self, Failure> {
        let legs = Kinds::from(kind).legs_from(seed, 0).map(|number| Leg::new(seed, number));
        let width =
            |leg: &Leg| leg.subject().body_across_rad(leg.centre(leg.distance(At::BEST_VIEW)));
        let candidates = legs.filter(|leg| leg.encounter.description().contains(word)).take(8);
        let leg = candidates.max_by(|a, b| width(a).total_cmp(&width(b))).expect("there are eight");

        let mut case = Self::new(name, options, At { leg: leg.number, progress: At::BEST_VIEW })?;
        let mut costliest = ((false, 0.0), At::default());
        for step in 0..8 {
            let at = At { leg: leg.number, progress: f64::from(50 + 4 * step) / 100.0 };
            case.go_to(at);
            let rank =
                (case.measure_coverage(&leg, kind)? >= least_coverage, case.least_time_ms()?);
            if rank > costliest.0 {
                costliest = (rank, at);
            }
        }
        case.go_to(costliest.1);
        case.coverage = case.measure_coverage(&leg, kind)?;
        Ok(case)
    }

    /// A cruise frame that bakes a real slice of whichever of `legs`' finest levels costs the most.
    fn bake(options: &Options, legs: &[u64]) -> Result<Self, Failure> {
        let mut case = Self::new("bake", options, At { leg: legs[0], progress: 0.0 })?;
        let mut costliest = (0.0, 0, 0);
        for (&leg, jobs_left) in
            legs.iter().flat_map(|leg| [(leg, 1), (leg, 2), (leg, 3), (leg, 4)])
        {
            let time_ms =
                if case.skip_bake_to(leg, jobs_left)? { case.least_time_ms()? } else { 0.0 };
            if time_ms > costliest.0 {
                costliest = (time_ms, leg, jobs_left);
            }
        }
        case.skip_bake_to(costliest.1, costliest.2)?;
        Ok(case)
    }

    /// Starts `leg`'s bake afresh and throws slices away until `jobs_left` remain. Returns whether
    /// the first of those is a finest level.
    fn skip_bake_to(&mut self, leg: u64, jobs_left: usize) -> Result<bool, Failure> {
        for leg in [leg + 1, leg] {
            self.go_to(At { leg, progress: 0.0 });
            self.app.step(STEP)?;
        }
        let world = self.app.app.world_mut();
        let mut bake = world
            .query_filtered::<&mut Bake, With<Stage>>()
            .single_mut(world)
            .expect("a stage has one");
        while bake.pending().len() > jobs_left {
            bake.cut(BakeBudget::default(), STEP.as_secs_f64());
        }
        Ok(bake.pending().first().is_some_and(|job| job.level == 0))
    }

    fn go_to(&mut self, at: At) {
        self.app.app.world_mut().resource_mut::<Moment>().at = at;
    }

    fn time_ms(&mut self) -> Result<f64, Failure> {
        let moment = *self.app.app.world().resource::<Moment>();
        self.has_strayed ^= self.is_moving;
        self.app.app.insert_resource(if self.has_strayed { nudged(moment) } else { moment });
        let start = Instant::now();
        self.app.step(STEP)?;
        let time_ms = start.elapsed().as_secs_f64() * 1e3;
        self.app.app.insert_resource(moment);
        Ok(time_ms)
    }

    fn least_time_ms(&mut self) -> Result<f64, Failure> {
        Ok(self.time_ms()?.min(self.time_ms()?))
    }

    fn show_surroundings(&mut self, visibility: Visibility) {
        let world = self.app.app.world_mut();
        let mut surroundings =
            world.query_filtered::<&mut Visibility, Or<(With<Sky>, With<DustMaterial>)>>();
        surroundings.iter_mut(world).for_each(|mut each| *each = visibility);
    }

    /// The share of the frame that the subject lights, or that a planet's night side fills.
    fn measure_coverage(&mut self, leg: &Leg, kind: Kind) -> Result<f64, Failure> {
        self.show_surroundings(Visibility::Hidden);
        self.app.step(STEP)?;
        self.show_surroundings(Visibility::Inherited);
        let picture = self.app.picture()?;
        let size = picture.size.as_dvec2();
        let half = Lens::new(size.x / size.y).half * DVec2::new(1.0, -1.0);
        let progress = self.app.app.world().resource::<Moment>().at.progress;
        let disc = Lens::outline(leg.centre(leg.distance(progress)), leg.subject().radius);
        let is_covered = |(index, pixel): &(u32, &[u8; 4])| {
            let place = (UVec2::new(index % picture.size.x, index / picture.size.x).as_dvec2()
                / size
                * 2.0
                - 1.0)
                * half;
            pixel[..3] != [0; 3]
                || (kind == Kind::Planet && place.distance(disc.centre) < disc.radius)
        };
        Ok((0..).zip(&picture.pixels).filter(is_covered).count() as f64
            / picture.pixels.len() as f64)
    }

    fn median_ms(&self) -> f64 {
        let mut times = self.times_ms.clone();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }
}

pub(super) const COMMAND: Subcommand = Subcommand { grammar, run };

fn grammar() -> clap::Command {
    clap::Command::new("bench")
        .about("Times a frame of each sort of scene")
        .arg(switch("json", "Print JSON Lines"))
}

fn run(matches: &ArgMatches, options: Options) -> Result<(), Error> {
    let seed = options.seed.unwrap_or(DEFAULT_SEED);
    let options = Options {
        seed: Some(seed),
        depth: Scene::VOYAGE,
        utc: options.utc.or(UTC.parse().ok()),
        ..options
    };
    let in_warp = At { leg: Kinds::from(Kind::BlackHole).first_from(seed, 0), progress: 0.0 };
    let mut cases =
        vec![Case::new("empty", &options, in_warp)?, Case::new("cruise", &options, in_warp)?];
    cases[0].show_surroundings(Visibility::Hidden);
    for encounter in ENCOUNTERS {
        cases.push(Case::encounter(&options, seed, encounter)?);
    }
    let moment = |case: &Case| *case.app.app.world().resource::<Moment>();
    let mut legs: Vec<_> = cases[1..].iter().map(|case| moment(case).at.leg).collect();
    // The costliest surfaces to bake are not among the costliest to draw.
    for word in ["volcanic", "ice world", "sulphur", "remnant"] {
        legs.extend((0..).find(|leg| Encounter::new(seed, *leg).description().contains(word)));
    }
    cases.push(Case::bake(&options, &legs)?);
    for (name, depth) in DEPTHS {
        let mut case = Case::new(name, &Options { depth, ..options.clone() }, in_warp)?;
        // The next scene bakes for a few seconds, and then the cost is this.
        case.app.app.insert_resource(BakeBudget { steady: 0, hurried: 0 });
        cases.push(Case { coverage: 1.0, is_moving: name != "resting", ..case });
    }

    for _ in 0..ROUNDS {
        for case in &mut cases {
            let time_ms = case.time_ms()?;
            case.times_ms.push(time_ms);
        }
    }
    let rounded = |value: f64| (value * 100.0).round() / 100.0;
    print(cases.iter().map(|case| {
        let (ms, at) = (case.median_ms(), moment(case).at);
        let (ratio, coverage) = (rounded(ms / cases[1].median_ms()), rounded(case.coverage));
        let memory = case
            .app
            .app
            .world()
            .resource::<RenderDevice>()
            .wgpu_device()
            .generate_allocator_report();
        let gpu_mb = memory.as_ref().map(|report| report.total_allocated_bytes / 1_000_000);
        let globes_mb = memory.map(|report| {
            let cubes = report.allocations.iter().filter(|each| each.name == Map::CUBE_LABEL);
            cubes.map(|each| each.size).sum::<u64>() / 1_000_000
        });
        let row = Row {
            case: case.name,
            ms: rounded(ms),
            ratio,
            coverage,
            gpu_mb,
            globes_mb,
            seed: seed.to_string(),
            at: at.leg as f64 + at.progress,
            depth: moment(case).depth,
            utc: moment(case).utc.to_string(),
        };
        match matches.get_flag("json") {
            true => serde_json::to_string(&row).expect("a row is plain data"),
            false => format!(
                "{:<11}{ms:>8.2} ms {ratio:>6.2}× cruise {:>4.0}% of the frame  {}",
                case.name,
                100.0 * coverage,
                case.app.link()
            ),
        }
    }))
}
