//! The values of those options that have no type in another layer.

/// Whether motion is reduced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Follow the system's setting.
    Auto,
    /// Streaks and full speed.
    Full,
    /// No streaks, and nothing faster than 2°/s.
    Reduced,
}

/// How well the picture is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// As well as the frame rate allows; without a window, high.
    Auto,
    /// At half the resolution, with fewer effects and coarser bakes.
    Low,
    /// At 70% of the resolution.
    Medium,
    /// At the window's own resolution, with every effect.
    High,
}

/// How a browser reaches the GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    /// The newer and better way.
    WebGpu,
    /// The way that nearly every browser has.
    WebGl2,
}
