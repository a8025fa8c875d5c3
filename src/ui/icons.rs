//! Glyphs of the Phosphor icon font. `scripts/make-assets` keeps only the ones named here.

pub const CAPTIONS: &str = "\u{e1a8}";
pub const CLOSE: &str = "\u{e4f6}";
pub const DOWN: &str = "\u{e03e}";
pub const ENTER_FULLSCREEN: &str = "\u{e1d0}";
pub const FEATHER: &str = "\u{e9c0}";
pub const HELP: &str = "\u{e3e8}";
pub const LEAVE_FULLSCREEN: &str = "\u{e1ce}";
pub const LEFT: &str = "\u{e058}";
pub const LINK: &str = "\u{e2e6}";
pub const NEXT: &str = "\u{e5a6}";
pub const PAUSE: &str = "\u{e39e}";
pub const PLAY: &str = "\u{e3d0}";
pub const PREVIOUS: &str = "\u{e5a4}";
pub const PULSE: &str = "\u{e000}";
pub const RIGHT: &str = "\u{e06c}";
pub const SHUFFLE: &str = "\u{e422}";
pub const UP: &str = "\u{e08e}";
