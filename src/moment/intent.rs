//! What the viewer can ask for, however they ask, and what the app says back.

use bevy::prelude::*;

use crate::{astro::Utc, flight::Speed, rig::Scene};

/// A request from a key or a control. Whichever layer can fulfil it reads it.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    /// Pause, or fly on.
    TogglePause,
    /// Go this many speed settings faster.
    StepSpeed(isize),
    /// Go to this speed setting.
    SetSpeed(Speed),
    /// Skip back to the encounter before this one.
    Previous,
    /// Skip on to the next encounter.
    Next,
    /// Start a trip with a new seed.
    NewTrip,
    /// Zoom in by this many notches of a wheel.
    Zoom(f64),
    /// Zoom to the next stop inwards (1) or outwards (-1).
    StepDepth(f64),
    /// Zoom to this stop.
    GoTo(Scene),
    /// Start the tour, or end it.
    ToggleTour,
    /// Let the sky follow the wall clock.
    TimeNow,
    /// Stop the sky's clock, or start it.
    ToggleTime,
    /// Turn the sky's clock round.
    ReverseTime,
    /// Run the sky's clock this many rates faster.
    StepTimeRate(isize),
    /// Put the keyboard in the date field.
    EditDate,
    /// Show the sky at this date.
    SetDate(Utc),
    /// Show or hide the constellation figures.
    ToggleConstellations,
    /// Show AM CVn spiralling in, and play its chirp.
    ShowBinary,
    /// Allow sound, or mute it.
    ToggleSound,
    /// Reduce motion, or restore it.
    ToggleReducedMotion,
    /// Turn captions on or off.
    ToggleCaptions,
    /// Show or hide the performance overlay.
    ToggleOverlay,
    /// Show or hide the help panel.
    ToggleHelp,
    /// Show or hide the settings panel.
    ToggleSettings,
    /// Save the view as a picture.
    SavePicture,
    /// Copy a link to this moment.
    CopyLink,
    /// Enter or leave fullscreen.
    ToggleFullscreen,
    /// Leave fullscreen.
    LeaveFullscreen,
    /// Close the open panel.
    ClosePanel,
}

impl Intent {
    /// What typing `text` into the date field asks for, or why that cannot be.
    pub fn for_date(text: &str) -> Result<Self, String> {
        let date = Utc::or_now(text)
            .map_err(|problem| format!("The date {problem}; for example 1969-07-20 20:17"))?;
        Ok(date.map_or(Self::TimeNow, Self::SetDate))
    }
}

/// Something to tell the viewer.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A line that goes away by itself.
    Brief(String),
    /// The last line still holds, and should stay.
    Still,
    /// A link that the clipboard refused, to be shown as selectable text.
    UncopiedLink(String),
}
