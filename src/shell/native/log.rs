//! `yonder log`: the itinerary.

use serde::Serialize;

use super::{Failure, print};
use crate::{
    flight::{At, Leg},
    moment::Moment,
    options::{Options, link_to},
    universe::Family,
};

/// One line of `--json`. Its fields are part of the public interface.
#[derive(Serialize)]
struct Entry {
    seed: String,
    leg: u64,
    kind: &'static str,
    name: String,
    description: String,
    family: &'static str,
    palette: Option<&'static str>,
    ringed: bool,
    keep_out: f64,
    pass_distance: f64,
    best_view_deg: f64,
    link: String,
}

impl From<Leg> for Entry {
    fn from(leg: Leg) -> Self {
        let best_view = At { leg: leg.number, progress: At::BEST_VIEW };
        let best_centre = leg.centre(leg.distance(best_view.progress));
        Self {
            seed: leg.seed.to_string(),
            leg: leg.number,
            kind: "planet",
            description: leg.planet.description(),
            family: leg.planet.family.name(),
            palette: match leg.planet.family {
                Family::GasGiant(palette) => Some(palette.name()),
                _ => None,
            },
            ringed: leg.planet.ring.is_some(),
            keep_out: leg.subject().radius,
            pass_distance: leg.pass().offset.length(),
            best_view_deg: (leg.subject().body_across_rad(best_centre).to_degrees() * 10.0).round()
                / 10.0,
            link: link_to(leg.seed, best_view),
            name: leg.planet.name,
        }
    }
}

impl Entry {
    fn line(&self) -> String {
        let Self { leg, name, description, best_view_deg, link, .. } = self;
        let radii = self.pass_distance / self.keep_out;
        format!(
            "{leg:>4}  {name:<12} {description:<23} {radii:.2} radii  {best_view_deg:>3.0}°  {link}"
        )
    }
}

pub(super) fn run(options: &Options, count: u64, json: bool) -> Result<(), Failure> {
    let Moment { seed, at } = Moment::from(options);
    let entries = (at.leg..at.leg + count).map(|number| Entry::from(Leg::new(seed, number)));
    print(entries.map(|entry| match json {
        true => serde_json::to_string(&entry).expect("an entry is plain data"),
        false => entry.line(),
    }))
}
