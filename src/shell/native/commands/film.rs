//! `yonder film`: finished frames at a fixed time step, piped to ffmpeg.

use std::{
    ffi::OsString,
    io::{self, Write},
    path::Path,
    process::{Child, Command, Stdio},
    time::Duration,
};

use bevy::math::UVec2;
use clap::ArgMatches;
use indicatif::{ProgressBar, ProgressStyle};

use super::{
    Error, Subcommand,
    arguments::{link, output_file, read_output, valued},
    print,
};
use crate::{
    astro::Utc,
    moment::Playback,
    options::Options,
    shell::{
        Headless,
        native::{Failure, desktop::signals},
    },
};

const LONGEST_S: f64 = 86_400.0;
/// The most 16×16 blocks that a frame has at H.264's highest level.
const MOST_BLOCKS: u32 = 139_264;
/// Players assume BT.709. From ffmpeg 7.1 the tags are taken from the frames, so a filter sets them.
const COLOURS: &str = "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
/// At this rate factor, faint stars and dithered gradients survive.
const ENCODING: &str = "-c:v libx264 -crf 15 -movflags +faststart -f mp4";

pub(super) const COMMAND: Subcommand = Subcommand { grammar, run };

fn grammar() -> clap::Command {
    clap::Command::new("film")
        .about("Saves a film; needs ffmpeg, and no window")
        .args(output_file("FILE.mp4"))
        .arg(valued("seconds", "S", "How long it is"))
        .arg(link())
}

fn read_seconds(matches: &ArgMatches) -> Result<f64, Error> {
    let text = matches.get_one::<String>("seconds").map_or("", |text| text);
    let seconds = text.trim().trim_end_matches('s').parse().ok();
    seconds.filter(|seconds| *seconds > 0.0 && *seconds <= LONGEST_S).ok_or_else(|| {
        Error::Usage(format!(
            "--seconds must be over 0 and at most {LONGEST_S} (got {text:?}); \
             for example --seconds=20"
        ))
    })
}

/// Whether H.264 can hold frames of `size`, in a form that players take.
fn can_encode(size: UVec2) -> bool {
    size % 2 == UVec2::ZERO && ((size + 15) / 16).element_product() <= MOST_BLOCKS
}

fn run(matches: &ArgMatches, options: Options) -> Result<(), Error> {
    let output = read_output(matches, "mp4", "film trip.mp4 --seconds 20")?;
    if options.size.is_some_and(|size| !can_encode(size)) {
        let problem = "--size of a film must have even sides, and no more pixels than 8192x4352";
        return Err(Error::Usage(format!("{problem}; for example --size=1920x1080")));
    }
    let seconds = read_seconds(matches)?;
    output.check()?;
    find_ffmpeg()?;
    let (fps, utc) = (options.fps, Some(options.utc.unwrap_or_else(Utc::now)));
    let mut headless = Headless::for_pictures(Options { utc, renews: false, ..options })?;
    for signal in signals::stopping() {
        signal_hook::flag::register(signal, headless.is_interrupted.clone())
            .expect("these may be caught");
    }
    headless.app.world_mut().resource_mut::<Playback>().hold_s = 0.0;
    let link = headless.link();

    let frames = (seconds * f64::from(fps)).round().max(1.0) as u64;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left");
    let progress = ProgressBar::new(frames).with_style(style.expect("the template is sound"));
    progress.tick();
    let first = headless.whole_frame(Duration::ZERO)?;
    let step = Duration::from_secs(1) / fps;
    let draft = output.draft()?;
    let mut encoder = Encoder::start(first.size, fps, &link, draft.path())?;
    let rest = (1..frames).map(|_| headless.whole_frame(step));
    for picture in progress.wrap_iter([Ok(first)].into_iter().chain(rest)) {
        if encoder.write(picture?.pixels.as_flattened()).is_err() {
            break;
        }
    }
    progress.finish_and_clear();
    encoder
        .finish()
        .map_err(|reason| Failure(format!("cannot write {:?}: {reason}", output.path)))?;
    output.keep(draft)?;
    print([link])
}

fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-hide_banner", "-loglevel", "error"]);
    // Ctrl-C then reaches Yonder alone, which decides what becomes of the file.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
}

fn find_ffmpeg() -> Result<(), Failure> {
    match ffmpeg().arg("-encoders").output() {
        Ok(listing) if String::from_utf8_lossy(&listing.stdout).contains("libx264") => Ok(()),
        Ok(_) => Err(Failure("a film needs an ffmpeg that was built with libx264".into())),
        Err(error) => Err(Failure(format!("a film needs ffmpeg on the PATH: {}", error.kind()))),
    }
}

/// A running ffmpeg. Dropping it stops it.
struct Encoder(Child);

impl Encoder {
    fn start(size: UVec2, fps: u32, link: &str, file: &Path) -> Result<Self, Failure> {
        let input =
            format!("-xerror -y -f rawvideo -pix_fmt rgba -s {}x{} -r {fps} -i -", size.x, size.y);
        let mut command = ffmpeg();
        command.args(input.split(' ')).args(["-vf", COLOURS]).args(ENCODING.split(' '));
        command.args(["-metadata", &format!("comment={link}")]);
        // Without the prefix, a colon in a folder's name would be taken for a protocol.
        command.arg(OsString::from_iter(["file:".as_ref(), file.as_os_str()]));
        let child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn();
        child.map(Self).map_err(|error| Failure(format!("cannot start ffmpeg: {error}")))
    }

    fn write(&mut self, frame: &[u8]) -> io::Result<()> {
        self.0.stdin.as_mut().expect("it is piped").write_all(frame)
    }

    /// Some versions of ffmpeg complain of a full disk and still exit with 0, so any complaint fails.
    fn finish(mut self) -> Result<(), String> {
        drop(self.0.stdin.take());
        let complaints = io::read_to_string(self.0.stderr.take().expect("it is piped"));
        let status = self.0.wait().map_err(|error| error.to_string())?;
        match complaints.unwrap_or_else(|error| error.to_string()).lines().next() {
            Some(complaint) => Err(format!("ffmpeg says: {complaint}")),
            None if status.success() => Ok(()),
            None => Err(format!("ffmpeg ended with {status}")),
        }
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}
