//! `yonder shot`: one finished frame, saved as a PNG.

use std::io::Write;

use super::{Failure, Headless, draft::Output, print};
use crate::{moment::Moment, options::Options};

pub(super) fn run(options: Options, output: &Output) -> Result<(), Failure> {
    output.check()?;
    let mut headless = Headless::for_pictures(options)?;
    let picture = headless.still()?;
    let link = headless.app.world().resource::<Moment>().link();
    let png = picture.png(&link);

    let mut draft = output.draft()?;
    draft.write_all(&png).map_err(|error| output.failure(error))?;
    output.keep(draft)?;
    print([link])
}
