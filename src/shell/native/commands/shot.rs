//! `yonder shot`: one finished frame, saved as a PNG.

use std::io::Write;

use crate::{
    options::Options,
    shell::native::{Failure, Headless, files::draft::Output, print},
};

pub fn run(options: Options, output: &Output) -> Result<(), Failure> {
    output.check()?;
    let mut headless = Headless::for_pictures(options)?;
    let picture = headless.still()?;
    let link = headless.link();
    let png = picture.png(&link);

    let mut draft = output.draft()?;
    draft.write_all(&png).map_err(|error| output.failure(error))?;
    output.keep(draft)?;
    print([link])
}
