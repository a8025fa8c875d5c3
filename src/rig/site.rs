//! The plan of the campus, in metres: X across and Y along Palm Drive.
//!
//! The landmarks' extents are from OpenStreetMap. Their heights and wings are by eye, and the other
//! buildings and all the trees are made up.

use bevy::math::{Rect, Vec2, Vec2Swizzles, Vec3, vec2};
use noise::{NoiseFn, Perlin};

use crate::universe::{Dice, Seed, Stream};

/// What a building's walls look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Sandstone arches, with windows above.
    Arcade,
    /// Plain walls with rows of windows.
    Hall,
    /// The tower's ribbed shaft.
    Shaft,
    /// The church's nave, which has a gable and a mosaic.
    Nave,
    /// The wall that the camera comes up to, whose windows are modelled.
    Dormitory,
}

/// A block with a pitched roof.
#[derive(Clone, Copy, Debug)]
pub struct Building {
    /// The rectangle of ground that the building covers.
    pub plan: Rect,
    /// The height of its walls.
    pub eaves: f32,
    /// The height of its roof.
    pub ridge: f32,
    /// What the building's walls look like.
    pub style: Style,
}

/// One tree that stands on the campus.
#[derive(Clone, Copy, Debug)]
pub struct Tree {
    /// The middle of its crown.
    pub crown: Vec3,
    /// The radius of its crown.
    pub radius: f32,
    /// A palm, or else an oak.
    pub is_palm: bool,
}

/// Where Hoover Tower stands, and its height.
pub const TOWER: (Vec2, f32) = (vec2(273.5, 93.0), 87.0);
/// The bounds of the Oval, the lawn in front of the Main Quad.
pub const OVAL: Rect = rect(-53.0, 49.0, 191.0, 404.0);
/// The Main Quad's inner court.
pub const COURT: Rect = rect(-88.0, 86.0, -32.0, 45.0);
/// The paved ways: Palm Drive, then the malls round the Quad.
pub const WAYS: [Rect; 6] = [
    rect(-8.0, 4.0, 404.0, 1_700.0),
    rect(-700.0, 700.0, 158.0, 170.0),
    rect(-176.0, -166.0, -560.0, 158.0),
    rect(164.0, 174.0, -560.0, 158.0),
    rect(-166.0, 164.0, -142.0, -133.0),
    rect(-420.0, -176.0, -372.0, -365.0),
];
/// The pitch of the lanes between the made-up buildings. `town.wgsl` has it too.
const BLOCK: f32 = 110.0;
/// North of the Quad, halls stand only further than this to the east or west.
const PARK_HALF_WIDTH: f32 = 330.0;
/// Beyond this, trees are only painted on the ground.
const PLANTED_RADIUS: f32 = 1_500.0;
const OAKS_TRIED: usize = 32_000;

const fn rect(west: f32, east: f32, south: f32, north: f32) -> Rect {
    Rect { min: vec2(west, south), max: vec2(east, north) }
}

/// Ground that nothing made up may stand on.
const KEPT_CLEAR: [Rect; 8] = [
    rect(-160.0, 158.0, -130.0, 195.0),
    rect(-72.0, 68.0, 180.0, 425.0),
    rect(240.0, 360.0, -62.0, 125.0),
    rect(-262.0, -175.0, 520.0, 642.0),
    rect(575.0, 652.0, -62.0, 70.0),
    rect(-342.0, -215.0, -484.0, -402.0),
    // The way to the window.
    rect(-272.0, -243.0, -408.0, -350.0),
    rect(-262.0, -225.0, -360.0, -290.0),
];

use Style::*;

/// West, east, south, north, eaves, ridge.
#[rustfmt::skip]
const LANDMARKS: &[([f32; 6], Style)] = &[
    // The Main Quad's outer ring, from the front.
    ([-104.0, -50.0, 103.0, 124.0, 15.0, 20.5], Arcade), ([48.0, 102.0, 103.0, 124.0, 15.0, 20.5], Arcade),
    ([-144.0, -108.0, 100.0, 124.0, 11.0, 16.0], Arcade), ([106.0, 141.0, 100.0, 124.0, 11.0, 16.0], Arcade),
    ([-46.0, -26.0, 98.0, 124.0, 11.0, 15.5], Arcade), ([24.0, 44.0, 98.0, 124.0, 11.0, 15.5], Arcade),
    ([-144.0, -12.0, 123.0, 129.0, 6.0, 7.6], Arcade), ([10.0, 141.0, 123.0, 129.0, 6.0, 7.6], Arcade),
    ([-18.0, -10.0, 121.0, 130.0, 10.5, 12.5], Arcade), ([8.0, 16.0, 121.0, 130.0, 10.5, 12.5], Arcade),
    ([-144.0, -124.0, 22.0, 96.0, 10.0, 14.5], Arcade), ([121.0, 141.0, 22.0, 96.0, 10.0, 14.5], Arcade),
    ([-144.0, -124.0, -92.0, -8.0, 10.0, 14.5], Arcade), ([121.0, 141.0, -92.0, -8.0, 10.0, 14.5], Arcade),
    ([-144.0, -36.0, -116.0, -96.0, 10.5, 15.0], Arcade), ([32.0, 141.0, -116.0, -96.0, 10.5, 15.0], Arcade),
    // Memorial Court, and the inner ring with its two gate towers.
    ([-30.0, -24.0, 64.0, 99.0, 6.0, 7.6], Arcade), ([22.0, 28.0, 64.0, 99.0, 6.0, 7.6], Arcade),
    ([-106.0, -9.0, 45.0, 65.0, 6.2, 10.5], Arcade), ([7.0, 104.0, 45.0, 65.0, 6.2, 10.5], Arcade),
    ([-106.0, -88.0, -50.0, 60.0, 6.1, 10.0], Arcade), ([86.0, 104.0, -50.0, 60.0, 6.1, 10.0], Arcade),
    ([-106.0, -15.0, -52.0, -32.0, 6.2, 10.5], Arcade), ([11.0, 104.0, -52.0, -32.0, 6.2, 10.5], Arcade),
    ([-103.0, -87.0, -1.0, 15.0, 14.5, 19.0], Arcade), ([85.0, 101.0, -1.0, 15.0, 14.5, 19.0], Arcade),
    // Memorial Church: nave, transept and crossing.
    ([-15.0, 11.0, -95.0, -34.0, 17.0, 26.0], Nave), ([-28.0, 24.0, -84.0, -62.0, 16.0, 23.0], Arcade),
    ([-11.0, 7.0, -82.0, -64.0, 27.0, 32.5], Arcade),
    // Hoover Tower's base and shaft.
    ([255.0, 292.0, 72.0, 114.0, 11.0, 12.5], Arcade), ([265.5, 281.5, 85.0, 101.0, 65.0, 65.4], Shaft),
    // Green Library.
    ([281.0, 303.0, -53.0, 29.0, 17.0, 22.0], Arcade), ([300.0, 348.0, 9.0, 27.0, 14.0, 18.5], Hall),
    ([300.0, 348.0, -51.0, -33.0, 14.0, 18.5], Hall), ([328.0, 347.0, -45.0, 20.0, 13.5, 18.0], Hall),
    // Cantor Arts Center, and Toyon Hall.
    ([-204.0, -182.0, 530.0, 634.0, 12.0, 15.0], Arcade), ([-253.0, -200.0, 566.0, 598.0, 11.0, 15.0], Hall),
    ([582.0, 598.0, -55.0, 62.0, 11.0, 15.0], Hall), ([595.0, 645.0, 46.0, 61.0, 10.5, 14.0], Hall),
    ([595.0, 645.0, -54.0, -39.0, 10.5, 14.0], Hall),
    // Roble Hall.
    ([-335.0, -222.0, -422.0, -408.0, 10.8, 14.4], Dormitory), ([-334.0, -320.0, -477.0, -418.0, 10.5, 14.0], Hall),
    ([-286.0, -272.0, -470.0, -418.0, 10.5, 14.0], Hall), ([-237.0, -223.0, -477.0, -418.0, 10.5, 14.0], Hall),
];

/// Everything that stands on the campus.
pub struct Site {
    /// The landmarks, and then the rest.
    pub buildings: Vec<Building>,
    /// The lanes between the blocks.
    pub lanes: Vec<Rect>,
    /// The palms, and then the oaks.
    pub trees: Vec<Tree>,
}

impl Default for Site {
    fn default() -> Self {
        let mut stream = Dice::new(Seed(0), 0).stream("campus");
        let landmark = |&([west, east, south, north, eaves, ridge], style): &([f32; 6], Style)| {
            Building { plan: rect(west, east, south, north), eaves, ridge, style }
        };
        let blocks = (-8..8).flat_map(|x| (-7..3).map(move |y| vec2(x as f32, y as f32)));
        let halls: Vec<_> = blocks.clone().flat_map(|block| halls(block, &mut stream)).collect();
        let sides = |block: Vec2| {
            [Vec2::X, Vec2::Y].map(|way| {
                Rect::from_corners(
                    block * BLOCK - 2.0 * way.yx(),
                    (block + way) * BLOCK + 2.0 * way.yx(),
                )
            })
        };
        let lanes = blocks
            .filter(|block| block.y < 1.0)
            .flat_map(sides)
            .filter(|lane| KEPT_CLEAR[..6].iter().all(|kept| kept.intersect(*lane).is_empty()))
            .collect();
        let trees = [palms(&mut stream), oaks(&halls, &mut stream)].concat();
        Self { buildings: LANDMARKS.iter().map(landmark).chain(halls).collect(), lanes, trees }
    }
}

fn is_clear(plan: Rect) -> bool {
    KEPT_CLEAR.iter().chain(&WAYS).all(|kept| kept.intersect(plan).is_empty())
}

/// A range with up to two wings, somewhere in one block.
fn halls(block: Vec2, stream: &mut Stream) -> Vec<Building> {
    let mut within = |range| stream.within_f32(range);
    let centre = (block + 0.5) * BLOCK + vec2(within(-9.0..9.0), within(-9.0..9.0));
    let (half, depth) = (vec2(within(22.0..40.0), within(16.0..36.0)), within(13.0..19.0));
    let eaves = 3.6 * within(2.0..4.4).floor() + 0.4;
    let (is_turned, side) = (within(0.0..1.0) < 0.5, within(-1.0..1.0).signum());
    let parts = [
        (vec2(-half.x, half.y - depth), half),
        (vec2(0.6 - half.x, -half.y), vec2(depth - half.x, half.y - 3.0)),
        (vec2(half.x - depth, -half.y), half - vec2(0.6, 3.0)),
    ];
    let place = |corner: Vec2| centre + side * if is_turned { corner.perp() } else { corner };
    // North of the Quad is mostly parkland.
    let is_built = within(0.0..1.0)
        < if block.y < 1.0 { 0.8 } else { f32::from(centre.x.abs() > PARK_HALF_WIDTH) * 0.6 };
    let count = if is_built { within(1.3..4.0) as usize } else { 0 };
    let hall = |(index, (a, b)): (usize, (Vec2, Vec2))| {
        let eaves = eaves - 0.15 * index as f32;
        Building {
            plan: Rect::from_corners(place(a), place(b)),
            eaves,
            ridge: eaves + 0.24 * depth,
            style: Hall,
        }
    };
    parts
        .into_iter()
        .take(count)
        .enumerate()
        .map(hall)
        .filter(|hall| is_clear(hall.plan.inflate(2.0)))
        .collect()
}

fn palms(stream: &mut Stream) -> Vec<Tree> {
    let drive = (0..150).map(|index| vec2([-13.0, 9.0][index % 2], 425.0 + 7.5 * index as f32));
    let mall = (0..28)
        .map(|index| vec2(-137.0 + 10.0 * index as f32, 152.0))
        .filter(|at| at.x.abs() > 60.0);
    let court = (0..16).map(|index| {
        let bed = vec2([-66.0, -38.0, 36.0, 64.0][index % 4], [-8.0, 22.0][index / 4 % 2]);
        bed + Vec2::from_angle(2.4 * index as f32) * 3.5
    });
    let dormitory = [vec2(-276.0, -399.0), vec2(-241.0, -398.0), vec2(-300.0, -398.0)];
    let palm = |at: Vec2| Tree {
        crown: at.extend(stream.within_f32(9.5..14.0)),
        radius: stream.within_f32(3.6..4.4),
        is_palm: true,
    };
    drive.chain(mall).chain(court).chain(dormitory).map(palm).collect()
}

fn oaks(halls: &[Building], stream: &mut Stream) -> Vec<Tree> {
    let groves = Perlin::new(stream.bits());
    let oak = |_| {
        let out = stream.within_f32(0.0..1.0).powf(0.66);
        let at = Vec2::from_angle(stream.within_f32(0.0..6.3)) * out * PLANTED_RADIUS;
        let radius = stream.within_f32(1.8..2.8).powi(2) * (1.0 + 0.4 * out);
        let odds = (0.62 + 0.8 * groves.get((at.as_dvec2() / 130.0).to_array()))
            * f64::from(1.0 - out.powi(6));
        let spread = Rect::from_center_half_size(at, Vec2::splat(0.8 * radius));
        let stands = stream.chance(odds)
            && is_clear(spread)
            && !halls.iter().any(|hall| hall.plan.inflate(0.7 * radius).contains(at));
        stands.then(|| Tree { crown: at.extend(0.8 * radius + 1.0), radius, is_palm: false })
    };
    (0..OAKS_TRIED).filter_map(oak).collect()
}

#[cfg(test)]
crate::checks::same_in_wgsl! {
    "campus/town.wgsl": BLOCK = BLOCK, PARK_HALF_WIDTH = PARK_HALF_WIDTH;
}
