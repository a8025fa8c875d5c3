//! The two ways through a trip. Both meet the same encounters.

/// How the ship passes what it meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Route {
    /// Low over worlds, along rings and through clouds, under a sky that changes from region to region.
    #[default]
    Close,
    /// Past each subject at a distance, under one sky. Links from 0.1.0 are on this route.
    Wide,
}

impl Route {
    /// The route's name in links and in `yonder log`.
    pub const fn name(self) -> &'static str {
        ["close", "wide"][self as usize]
    }

    /// How long a trip's first cruise lasts. The close route has further to go to its first view.
    pub(super) const fn first_cruise_s(self) -> f64 {
        match self {
            Self::Close => 3.5,
            Self::Wide => 5.5,
        }
    }

    /// How long the climb back to warp takes. On the close route it starts from a lower speed.
    pub(super) const fn climb_s(self) -> f64 {
        match self {
            Self::Close => 6.0,
            Self::Wide => 5.0,
        }
    }
}
