"""Packs the stars. Usage: stars.py CELESTIAL_DATA hip2.dat OUTPUT_FOLDER

`src/astro/stars.rs` describes both files.
"""

import json
import struct
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

NEIGHBOURS = 35_000
# Every well-measured star this near is kept; the brightest of the rest fill the file.
NEAR_PC = 40.0
# A parallax that is smaller, or negative, says only that the star is far away.
LEAST_PARALLAX_MAS = 0.8
HIP, RA, DEC, PARALLAX, PARALLAX_ERROR, MAGNITUDE, COLOUR = 0, 4, 5, 6, 11, 19, 23


def pack_star(ra_deg: float, dec_deg: float, magnitude: float, colour: float) -> bytes:
    return struct.pack(
        "<HhBB",
        round(ra_deg / 360 * 65536) % 65536,
        round(dec_deg / 90 * 32767),
        round((magnitude + 2) * 16),
        min(max(round((colour + 0.5) * 64), 0), 255),
    )


def pack_distance(parallax_mas: float) -> bytes:
    return struct.pack("<H", round(np.log(1000 / max(parallax_mas, LEAST_PARALLAX_MAS)) * 8192))


def directions(degrees: NDArray[np.float64]) -> NDArray[np.float64]:
    ra, dec = np.radians(degrees).T
    return np.stack([np.cos(dec) * np.cos(ra), np.cos(dec) * np.sin(ra), np.sin(dec)], axis=1)


def pack_figures(path: Path, stars: NDArray[np.float64]) -> bytes:
    """The figures are drawn through places on the sky; each becomes the star that stands there."""
    lines = []
    for figure in json.loads(path.read_text())["features"]:
        for stroke in figure["geometry"]["coordinates"]:
            nearest = (directions(np.array(stroke)) @ stars.T).argmax(axis=1)
            lines += [struct.pack("<HH", a, b) for a, b in pairwise(nearest) if a != b]
    return struct.pack("<H", len(lines)) + b"".join(lines)


def main(celestial: Path, hipparcos: Path, output: Path) -> None:
    features = json.loads((celestial / "stars.6.json").read_text())["features"]
    places = np.array([star["geometry"]["coordinates"] for star in features])
    naked_eye = [
        pack_star(ra, dec, star["properties"]["mag"], float(star["properties"]["bv"] or 0))
        for star, (ra, dec) in zip(features, places, strict=True)
    ]
    (output / "stars.bin").write_bytes(b"".join(naked_eye))

    catalogue = np.loadtxt(hipparcos, usecols=range(COLOUR + 1))
    parallaxes = dict(catalogue[:, [HIP, PARALLAX]])
    distances = [pack_distance(parallaxes.get(star["id"], 0.0)) for star in features]
    is_new = ~np.isin(catalogue[:, HIP], [star["id"] for star in features])
    rest = catalogue[is_new & (catalogue[:, PARALLAX] > 4 * catalogue[:, PARALLAX_ERROR])]
    rank = np.where(rest[:, PARALLAX] > 1000 / NEAR_PC, 0, rest[:, MAGNITUDE])
    neighbours = [
        pack_star(np.degrees(row[RA]), np.degrees(row[DEC]), min(row[MAGNITUDE], 13.9), row[COLOUR])
        + pack_distance(row[PARALLAX])
        for row in rest[rank.argsort(kind="stable")[:NEIGHBOURS]]
    ]
    figures = pack_figures(celestial / "constellations.lines.json", directions(places))
    (output / "neighbours.bin").write_bytes(b"".join([*distances, figures, *neighbours]))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
