//! Holds a constant of a shader to the Rust value that it must equal.

use bevy::math::{Mat2, UVec2, Vec2, Vec3};
use naga::{Expression, Handle, Literal, Module};

use super::wgsl::MODULES;

/// A shader may have a value to only three or four figures.
const TOLERANCE: f64 = 5e-4;

/// Makes a test from rows of `"file.wgsl": CONSTANT = rust_value;`. It goes beside those values.
macro_rules! same_in_wgsl {
    ($($file:literal: $($name:ident = $value:expr),+;)+) => {
        #[test]
        fn the_shaders_have_the_same_constants() {
            $($($crate::checks::assert_constant($file, stringify!($name), &$value);)+)+
        }
    };
}
pub(crate) use same_in_wgsl;

/// A scalar, a vector or a matrix.
pub(crate) trait Numbers {
    fn numbers(&self) -> Vec<f64>;
}

macro_rules! impl_numbers {
    ($($($type:ty),+ => |$it:ident| $parts:expr;)+) => {$($(
        impl Numbers for $type {
            fn numbers(&self) -> Vec<f64> {
                let $it = *self;
                $parts.map(|part| part as f64).into()
            }
        }
    )+)+};
}

impl_numbers! {
    f32, f64, u32, usize => |scalar| [scalar];
    Vec2, Vec3, UVec2 => |vector| vector.to_array();
    Mat2 => |matrix| matrix.to_cols_array();
}

#[track_caller]
pub(crate) fn assert_constant(file: &str, name: &str, value: &dyn Numbers) {
    let module = &MODULES[file];
    let found = module.constants.iter().find(|(_, it)| it.name.as_deref() == Some(name));
    let (_, constant) = found.unwrap_or_else(|| panic!("{file} has no {name}"));
    let (wgsl, rust) = (evaluate(module, constant.init), value.numbers());
    // One part in 2,000 must not hide a count that is out by one.
    let is_near = |(a, b): (&f64, &f64)| (a - b).abs() <= (TOLERANCE * b.abs()).min(0.5);
    assert!(
        wgsl.len() == rust.len() && wgsl.iter().zip(&rust).all(is_near),
        "{name} is {wgsl:?} in {file}, and {rust:?} in Rust"
    );
}

/// `naga` has already done any arithmetic.
fn evaluate(module: &Module, expression: Handle<Expression>) -> Vec<f64> {
    match &module.global_expressions[expression] {
        Expression::Literal(Literal::F32(number)) => vec![(*number).into()],
        Expression::Literal(Literal::I32(number)) => vec![(*number).into()],
        Expression::Literal(Literal::U32(number)) => vec![(*number).into()],
        Expression::Compose { components, .. } => {
            components.iter().flat_map(|part| evaluate(module, *part)).collect()
        }
        other => panic!("{other:?} is not made of numbers"),
    }
}

#[test]
#[should_panic(expected = "SHADOW_TEXELS is [2048.0] in campus/campus.wgsl, and [2049.0] in Rust")]
fn a_constant_that_is_out_by_one_is_caught() {
    assert_constant("campus/campus.wgsl", "SHADOW_TEXELS", &2049_u32);
}
