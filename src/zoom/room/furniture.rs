//! What is in the room, in metres from the middle of the monitor.

use bevy::prelude::*;

use super::block::{Block, Finish::*};
use crate::{
    rig::ROOM,
    universe::{Dice, Seed, Stream},
};

const FLOOR: f32 = ROOM[0].y as f32;
const WALL: f32 = ROOM[0].z as f32;
/// The height of the desk's top.
const DESK: f32 = -0.34;
/// Where the lamp stands. `lighting.wgsl` has its bulb.
const LAMP_X: f32 = -0.7;
const LAMP_Z: f32 = -0.07;
/// The string of lights runs along X from the foot of its first bulb, and hangs in parabolas.
const STRING_START: Vec3 = Vec3::new(-1.4, 0.86, WALL + 0.035);
const STRING_BULBS: u32 = 13;
const STRING_BULBS_PER_SPAN: f32 = 6.0;
const STRING_PITCH: f32 = 0.19;
const STRING_SAG: f32 = 0.44;

const OAK: u32 = 0xb08452;
const WALNUT: u32 = 0x6e4a30;
const CHARCOAL: u32 = 0x26272b;
const CREAM: u32 = 0xe8e0d0;
const BRASS: u32 = 0xb08a48;
const CARDINAL: u32 = 0x8c1f1f;
const SPINES: [u32; 9] =
    [0x8c2a24, 0x2c4866, 0xd6c8a8, 0x36563f, 0xc08a34, 0x3a3238, 0xa85c38, 0x5c7484, 0xe2dccc];

/// Everything, for a monitor of this width and height.
pub fn all(monitor: Vec2) -> Vec<Block> {
    let mut stream = Dice::new(Seed(0), 0).stream("room");
    [
        shell(),
        desk(),
        computer(monitor),
        lamp(),
        clutter(),
        shelves(&mut stream),
        bed(),
        chair(),
        plant(&mut stream),
    ]
    .concat()
}

fn shell() -> Vec<Block> {
    let (middle, size) = (ROOM[0].midpoint(ROOM[1]).as_vec3(), (ROOM[1] - ROOM[0]).as_vec3());
    let mut blocks = vec![
        Block::standing([middle.x, FLOOR, middle.z], size.into(), 0xd9cdb8)
            .rounded(1e-4)
            .made_of(Shell)
            .casting(false),
        Block::standing([middle.x, FLOOR, WALL], [size.x, 0.1, 0.03], CREAM).casting(false),
        Block::standing([0.1, FLOOR, 0.95], [1.7, 0.012, 1.25], CARDINAL)
            .made_of(Rug)
            .casting(false),
        Block::standing([1.38, 0.02, WALL + 0.012], [0.54, 0.74, 0.024], CHARCOAL),
        Block::standing([1.38, 0.04, WALL + 0.016], [0.5, 0.7, 0.02], CREAM)
            .made_of(Poster)
            .casting(false),
        Block::standing([-1.19, 0.0, WALL + 0.008], [0.44, 0.56, 0.016], 0xa87c4c),
    ];
    let notes = [
        (-1.3, 0.36, 0xf0e2a0, 0.08),
        (-1.1, 0.33, CREAM, -0.06),
        (-1.27, 0.1, 0xb8d0dc, -0.1),
        (-1.08, 0.12, 0xe8b8a8, 0.12),
    ];
    blocks.extend(notes.map(|(x, y, colour, roll)| {
        Block::standing([x, y, WALL + 0.018], [0.11, 0.14, 0.002], colour)
            .turned(0.0, 0.0, roll)
            .casting(false)
    }));
    // A string of lights. `lighting.wgsl` has the same curve.
    let bulb = |index: u32| {
        let sag = (index as f32 / STRING_BULBS_PER_SPAN).fract();
        STRING_START + Vec3::new(STRING_PITCH * index as f32, -STRING_SAG * sag * (1.0 - sag), 0.0)
    };
    blocks.extend((0..STRING_BULBS).map(|index| {
        Block::standing(bulb(index).into(), [0.016, 0.022, 0.016], 0xffc880)
            .rounded(1.0)
            .made_of(Bulb)
    }));
    blocks.extend((0..STRING_BULBS - 1).map(|index| {
        let [from, to] = [index, index + 1].map(|index| bulb(index) + Vec3::Y * 0.022);
        let roll = Vec2::Y.angle_to((to - from).xy());
        Block::cylinder(from.into(), 0.003, from.distance(to), 0x30382c).turned(0.0, 0.0, roll)
    }));
    blocks
}

fn desk() -> Vec<Block> {
    let height = DESK - FLOOR - 0.035;
    let mut blocks = vec![
        Block::standing([-0.02, DESK - 0.035, 0.09], [1.76, 0.035, 0.74], OAK)
            .rounded(0.012)
            .made_of(Wood),
        Block::standing([0.61, FLOOR, 0.08], [0.42, height, 0.66], OAK).made_of(Wood),
    ];
    for z in [-0.22, 0.39] {
        blocks.push(
            Block::cylinder([-0.83, FLOOR, z], 0.04, height, WALNUT).tapered(0.25).made_of(Wood),
        );
    }
    for y in [0.05, 0.26, 0.47].map(|up| FLOOR + up) {
        blocks.push(Block::standing([0.61, y, 0.415], [0.39, 0.195, 0.018], OAK).made_of(Wood));
        blocks.push(
            Block::standing([0.61, y + 0.12, 0.435], [0.11, 0.012, 0.02], BRASS).rounded(1.0),
        );
    }
    blocks
}

fn computer(screen: Vec2) -> Vec<Block> {
    let case = screen + 0.022;
    vec![
        Block::standing([0.0, -0.5 * case.y, -0.016], [case.x, case.y, 0.028], 0x141416),
        // Its face is the plane that the last hop ends on.
        Block::standing([0.0, -0.5 * screen.y, -0.001], [screen.x, screen.y, 0.002], 0)
            .rounded(1e-6)
            .made_of(Screen)
            .casting(false),
        Block::standing([0.0, DESK, -0.05], [0.06, -DESK, 0.022], 0x8a8c90),
        Block::standing([0.0, DESK, -0.03], [0.22, 0.01, 0.17], 0x8a8c90),
        Block::standing([0.05, DESK, 0.27], [0.74, 0.003, 0.29], 0x34383e)
            .made_of(Cloth)
            .casting(false),
        Block::standing([-0.05, DESK + 0.003, 0.27], [0.37, 0.018, 0.125], 0xd8d4cc)
            .made_of(Keys)
            .turned(0.03, 0.05, 0.0),
        Block::standing([0.27, DESK - 0.008, 0.28], [0.062, 0.042, 0.108], 0xd8d4cc)
            .rounded(1.0)
            .turned(0.2, 0.0, 0.0),
    ]
}

fn lamp() -> Vec<Block> {
    let at = |height| [LAMP_X, DESK + height, LAMP_Z];
    vec![
        Block::standing(at(-0.015), [0.14, 0.2, 0.14], 0x3c6468)
            .rounded(1.0)
            .tapered(-0.15)
            .casting(true),
        Block::cylinder(at(0.17), 0.018, 0.12, BRASS),
        Block::cylinder(at(0.26), 0.25, 0.2, 0xffd9a0).tapered(-0.2).made_of(Shade).casting(false),
    ]
}

fn clutter() -> Vec<Block> {
    vec![
        Block::cylinder([0.5, DESK, 0.27], 0.082, 0.095, CARDINAL),
        Block::cylinder([0.5, DESK + 0.0935, 0.27], 0.07, 0.002, 0x1c0e08).casting(false),
        Block::standing([0.552, DESK + 0.02, 0.27], [0.034, 0.058, 0.012], CARDINAL).rounded(0.016),
        Block::standing([-0.58, DESK, 0.27], [0.21, 0.028, 0.27], 0x2c4866).turned(0.25, 0.0, 0.0),
        Block::standing([-0.575, DESK + 0.028, 0.27], [0.18, 0.016, 0.24], CREAM)
            .turned(0.05, 0.0, 0.0),
        Block::cylinder([-0.62, DESK + 0.049, 0.34], 0.008, 0.16, 0xd8a020)
            .turned(-0.7, -1.57, 0.0),
        Block::cylinder([0.56, DESK, -0.14], 0.07, 0.1, 0xc8c0b0),
        Block::cylinder([0.555, DESK, -0.14], 0.008, 0.18, 0xd8a020).turned(0.0, 0.0, 0.12),
        Block::cylinder([0.565, DESK, -0.13], 0.008, 0.17, 0x2c4866).turned(0.0, 0.05, -0.14),
        Block::cylinder([-1.12, FLOOR, 0.0], 0.25, 0.3, 0x9c8460).tapered(0.12).made_of(Cloth),
    ]
}

/// Two boards over the desk, with rows of books.
fn shelves(stream: &mut Stream) -> Vec<Block> {
    let (top, z) = (0.41, WALL + 0.1);
    let mut blocks = vec![
        Block::standing([0.2, top - 0.024, z], [1.3, 0.024, 0.2], WALNUT).made_of(Wood),
        Block::cylinder([0.3, top, z], 0.07, 0.012, BRASS),
        Block::standing([0.3, top + 0.012, z], [0.13; 3], 0x4c7ca0).rounded(1.0),
    ];
    for (from, to) in [(-0.42, 0.08), (0.46, 0.8)] {
        blocks.push(
            Block::standing([0.5 * (from + to), top, z - 0.02], [to - from - 0.02, 0.17, 0.11], 0)
                .made_of(Unseen),
        );
        let mut x = from;
        while x < to {
            let size = [0.018..0.042, 0.17..0.25, 0.13..0.16].map(|range| stream.within_f32(range));
            let book =
                Block::standing([x + size[0] / 2.0, top, z - 0.01], size, *stream.pick(&SPINES));
            blocks.push(book.rounded(0.004).made_of(Spine).casting(false));
            x += size[0] + 0.001;
        }
    }
    blocks
}

fn bed() -> Vec<Block> {
    let x = 1.46;
    vec![
        Block::standing([x, FLOOR + 0.1, 0.74], [0.96, 0.2, 2.02], WALNUT)
            .rounded(0.015)
            .made_of(Wood),
        Block::standing([x, FLOOR, WALL + 0.025], [0.96, 0.88, 0.045], WALNUT)
            .rounded(0.02)
            .made_of(Wood),
        Block::standing([x, FLOOR + 0.28, 0.74], [0.92, 0.2, 1.96], CREAM)
            .rounded(0.06)
            .made_of(Cloth),
        Block::standing([x, FLOOR + 0.25, 1.0], [1.0, 0.28, 1.44], 0x35506c)
            .rounded(0.09)
            .made_of(Cloth),
        Block::standing([x, FLOOR + 0.3, 0.36], [1.01, 0.25, 0.24], CREAM)
            .rounded(0.09)
            .made_of(Cloth),
        Block::standing([x, FLOOR + 0.5, -0.08], [0.62, 0.14, 0.38], 0xf0ebe0)
            .rounded(0.12)
            .made_of(Cloth)
            .turned(0.04, 0.45, 0.0),
        Block::standing([x + 0.2, FLOOR + 0.5, 0.16], [0.34, 0.32, 0.11], 0xc08a34)
            .rounded(0.07)
            .made_of(Cloth)
            .turned(-0.4, -0.6, 0.0),
    ]
}

/// Pushed back and turned aside, as if someone has just got up.
fn chair() -> Vec<Block> {
    let (middle, yaw) = (Vec3::new(-0.98, FLOOR, 0.62), -0.9);
    let part = |offset: [f32; 3], size, colour| {
        Block::standing(
            (middle + Quat::from_rotation_y(yaw) * Vec3::from(offset)).into(),
            size,
            colour,
        )
        .turned(yaw, 0.0, 0.0)
    };
    let mut blocks = vec![
        part([0.0, 0.42, 0.0], [0.42, 0.05, 0.42], 0x36563f).rounded(0.025).made_of(Cloth),
        part([0.0, 0.66, 0.19], [0.42, 0.15, 0.025], WALNUT).rounded(0.012).made_of(Wood),
    ];
    for (x, z, height) in
        [(-0.18, -0.18, 0.42), (0.18, -0.18, 0.42), (-0.18, 0.21, 0.79), (0.18, 0.21, 0.79)]
    {
        blocks.push(part([x, 0.0, z], [0.03, height, 0.03], WALNUT).rounded(0.012).made_of(Wood));
    }
    blocks
}

fn plant(stream: &mut Stream) -> Vec<Block> {
    let (x, z) = (0.72, -0.07);
    let leaf = |index: u32| {
        let size = [stream.within_f32(0.035..0.055), 0.34 - 0.009 * index as f32, 0.004];
        let green = *stream.pick(&[0x3c6a34, 0x4c7c3c, 0x2e5a30]);
        Block::standing([x, DESK + 0.08, z], size, green)
            .rounded(1.0)
            .turned(2.4 * index as f32, 0.06 + 0.042 * index as f32, 0.0)
            .casting(false)
    };
    (0..18)
        .map(leaf)
        .chain([Block::cylinder([x, DESK, z], 0.125, 0.12, 0xb0623c).tapered(0.16)])
        .collect()
}

#[cfg(test)]
crate::checks::same_in_wgsl! {
    "room/lighting.wgsl":
        STRING_BULBS = STRING_BULBS, STRING_BULBS_PER_SPAN = STRING_BULBS_PER_SPAN,
        STRING_PITCH = STRING_PITCH, STRING_SAG = STRING_SAG,
        // The light comes from the middle of each bulb.
        STRING_START = STRING_START + 0.01 * Vec3::Y,
        // The bulb is a little below the middle of its shade.
        BULB = Vec3::new(LAMP_X, DESK + 0.35, LAMP_Z);
}
