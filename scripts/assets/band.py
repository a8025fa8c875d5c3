"""Draws the Milky Way's brightness contours. Usage: band.py mw.json OUTPUT

Galactic longitude runs across from -180 to 180 degrees, and latitude down from 45 to -45.
"""

import json
import sys
from pathlib import Path

import numpy as np
from scipy.ndimage import gaussian_filter

from raster import Array, fill, save

WIDTH, HEIGHT = 2048, 512
# ESA 1997, The Hipparcos and Tycho Catalogues, volume 1, equation 1.5.11.
GALACTIC_FROM_ICRF = np.array(
    [
        [-0.0548755604, -0.8734370902, -0.4838350155],
        [0.4941094279, -0.4448296300, 0.7469822445],
        [-0.8676661490, -0.1980763734, 0.4559837762],
    ]
)
# From the faintest contour to the brightest: the light that it adds, and its blur in pixels.
CONTOURS = [(0.16, 13.0), (0.2, 5.0), (0.2, 3.0), (0.22, 2.2), (0.22, 2.0)]


def copies_in_pixels(ring: list[list[float]]) -> list[Array]:
    """A ring three times over, side by side. One that circles the sky is closed along the top."""
    ra, dec = np.radians(ring).T
    x, y, z = GALACTIC_FROM_ICRF @ [np.cos(dec) * np.cos(ra), np.cos(dec) * np.sin(ra), np.sin(dec)]
    turns = np.stack([np.unwrap(np.arctan2(y, x)), -np.arcsin(z)], axis=1) / (2 * np.pi)
    points = turns * WIDTH + [WIDTH / 2, HEIGHT / 2]
    winding = round(turns[-1, 0] - turns[0, 0])
    copies = [points + [shift * WIDTH * (winding or 1), 0] for shift in (-2, -1, 0, 1, 2)]
    if winding == 0:
        return copies[1:4]
    line = np.concatenate(copies)
    return [np.concatenate([line, [[line[-1, 0], -9], [line[0, 0], -9]]])]


def main(contours: Path, output: Path) -> None:
    light = np.zeros((HEIGHT, WIDTH))
    features = json.loads(contours.read_text())["features"]
    for feature, (step, blur) in zip(features, CONTOURS, strict=True):
        rings = feature["geometry"]["coordinates"][0]
        inside = fill((copy for ring in rings for copy in copies_in_pixels(ring)), (WIDTH, HEIGHT))
        light += step * gaussian_filter(inside.astype(float), blur, mode="wrap")
    save(light, output, 95)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
