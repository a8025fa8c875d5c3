//! The places where the voyage is drawn. All but [`Headless`] implement [`live::Host`].

mod black;
mod dismissal;
mod event_loop;
mod headless;
mod live;
mod monitors;
mod screensaver;
mod window;
#[cfg(target_os = "linux")]
mod xscreensaver;

pub use headless::Headless;
pub use live::show_on;
pub use screensaver::Screensaver;
pub use window::MainWindow;
#[cfg(target_os = "linux")]
pub use xscreensaver::XScreenSaver;
