//! `yonder sky`: where the planets and the Moon are.

use clap::ArgMatches;
use serde_json::{Map, json};

use super::{
    Error, Subcommand,
    arguments::{link, switch},
    print,
};
use crate::{
    astro::{AU_KM, Ephemeris, Utc, World},
    options::Options,
    shell::native::files::data,
};

pub(super) const COMMAND: Subcommand = Subcommand { grammar, run };

fn grammar() -> clap::Command {
    clap::Command::new("sky")
        .about("Lists the planets and the Moon at `utc`; needs no GPU")
        .arg(switch("json", "Print JSON"))
        .arg(link())
}

fn run(matches: &ArgMatches, options: Options) -> Result<(), Error> {
    let utc = options.utc.unwrap_or_else(Utc::now);
    let ephemeris =
        Ephemeris::read(data::read("ephemeris.bin")).expect("the embedded ephemeris is sound");
    let places = World::ALL.map(|world| (world, ephemeris.position_km(world, utc).round()));
    let (latitude, longitude) = ephemeris.subsolar_deg(utc);
    if matches.get_flag("json") {
        let bodies: Map<_, _> = places
            .iter()
            .map(|(world, km)| (world.name().to_lowercase(), json!(km.to_array())))
            .collect();
        let [lat, lon] = [latitude, longitude].map(|degrees| (degrees * 1e4).round() / 1e4);
        let subsolar = json!({ "lat": lat, "lon": lon });
        let sky = json!({ "utc": utc.to_string(), "bodies": bodies, "subsolar": subsolar });
        return print([sky.to_string()]);
    }
    let heading = format!("{:<21}{:>14}{:>14}{:>14}  (km, ICRF)", utc.to_string(), "x", "y", "z");
    let rows = places.map(|(world, km)| {
        let distance = match world {
            World::Moon => format!("{:.0} km from Earth", km.length()),
            _ => format!("{:.3} AU from the Sun", km.length() / AU_KM),
        };
        format!("{:<21}{:>14}{:>14}{:>14}  {distance}", world.name(), km.x, km.y, km.z)
    });
    let overhead = format!(
        "The Sun is overhead at latitude {latitude:.2}°, longitude {longitude:.2}° (east is positive)"
    );
    print([heading].into_iter().chain(rows).chain([overhead]))
}
