"""Makes the maps of Earth, and of the land round Stanford.

Usage: earth.py bmng.jpg LIGHTS.png CLOUDS.png land-10m.json OUTPUT_FOLDER

`shaders/earth/maps.wgsl` and `shaders/campus/land.wgsl` say what the channels hold.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.ndimage import distance_transform_edt, gaussian_filter, map_coordinates

from raster import Array, fill, ramp, save

RADIUS_KM = 6371.0
STANFORD_DEG = (-122.17025, 37.42747)
DEEP_SEA, SHELF = np.array([10, 28, 58]) / 255, np.array([15, 46, 74]) / 255
TILE = 1024
WIDE_KM, NEAR_KM = 1200.0, 120.0
# The coast's channel runs from 0 to 1 over this many pixels.
COAST_RANGE_PX = 24

# Level ground, by eye from an atlas: chains of (km east, km north, half-width in km).
Chain = list[tuple[float, float, float]]
TOWNS: list[Chain] = [
    [(-25, 38, 5.5), (-23, 27, 3.5), (-17, 20, 4), (-10, 14, 4.5), (3, 3.5, 6), (12, -4, 9)],
    [(12, -4, 9), (23, -10, 10), (32, -19, 4), (45, -32, 2.5), (53, -47, 3)],
    [(23, -10, 10), (21, 2, 5), (13, 14, 7), (3, 27, 6), (-8, 41, 5), (-17, 57, 4)],
    [(17, 61, 4), (10, 58, 4), (12, 47, 2), (24, 29, 4), (36, 29, 4)],
    [(-32, 58, 2), (-35, 75, 2.5)],
    [(-7, 76, 4), (-10, 97, 3)],
    [(-41, 91, 3), (-48, 112, 5)],
    [(12, -50, 2.5), (21, -49, 2)],
    [(22, 65, 2.5), (39, 60, 4)],
]
VALLEYS: list[Chain] = [
    [(-12, 330, 14), (12, 230, 34), (45, 125, 42), (70, 55, 36), (135, -25, 44), (200, -115, 50)],
    [(200, -115, 50), (270, -230, 34)],
    [(36, -58, 7), (44, -80, 10), (95, -137, 4)],
    [(-22, 76, 10), (14, 82, 10)],
    [(53, -47, 5), (66, -62, 7)],
    [(350, -365, 20), (400, -395, 22)],
]


def load(path: Path, mode: str) -> Array:
    return np.asarray(Image.open(path).convert(mode), dtype=np.float64) / 255


def local_axes() -> Array:
    """East, north and up at Stanford, as rows."""
    up = unit_vectors(np.array([STANFORD_DEG]))[0]
    east = np.cross([0, 0, 1], up) / np.hypot(up[0], up[1])
    return np.array([east, np.cross(up, east), up])


def unit_vectors(degrees: Array) -> Array:
    lon, lat = np.radians(degrees).T
    return np.stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)], axis=1)


def grid_km(half_km: float) -> Array:
    """East and north of each pixel of a tile, in the plane that touches Earth at Stanford."""
    steps = ((np.arange(TILE) + 0.5) / TILE * 2 - 1) * half_km
    return np.stack(np.meshgrid(steps, -steps), axis=-1)


def resample(world: Array, half_km: float) -> Array:
    flat = grid_km(half_km) / RADIUS_KM
    up = np.sqrt(1 - (flat**2).sum(axis=-1, keepdims=True))
    x, y, z = np.moveaxis(np.concatenate([flat, up], axis=-1) @ local_axes(), -1, 0)
    row = (0.5 - np.arcsin(z) / np.pi) * world.shape[0] - 0.5
    column = (0.5 + np.arctan2(y, x) / (2 * np.pi)) * world.shape[1] - 0.5
    return np.asarray(map_coordinates(world, [row, column], order=3))


def shores_km(topology: Path) -> Iterator[Array]:
    """The rings of land near Stanford, with their corners cut (Chaikin 1974)."""
    atlas = json.loads(topology.read_text())
    scale, shift = (atlas["transform"][key] for key in ("scale", "translate"))
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in atlas["arcs"]]
    for polygon in atlas["objects"]["land"]["geometries"][0]["arcs"]:
        for ring in polygon:
            degrees = np.concatenate([arcs[i] if i >= 0 else arcs[~i][::-1] for i in ring])
            local = unit_vectors(degrees) @ local_axes().T
            if local[:, 2].max() > 0.96:
                points = local[:, :2] * RADIUS_KM
                for _ in range(2):
                    step = (np.roll(points, -1, axis=0) - points) / 4
                    points = np.stack([points + step, points + 3 * step], axis=1).reshape(-1, 2)
                yield points


def inside_km(chains: list[Chain], places: Array) -> Array:
    """How far inside the nearest chain each place is."""
    depth = np.full(places.shape[:2], -np.inf)
    for chain in map(np.array, chains):
        for start, run in zip(chain, np.diff(chain, axis=0), strict=False):
            along = np.clip((places - start[:2]) @ run[:2] / (run[:2] @ run[:2]), 0, 1)
            nearest = start + along[..., None] * run
            depth = np.maximum(depth, nearest[..., 2] - np.linalg.norm(places - nearest[..., :2], axis=-1))
    return depth


def region_tile(shores: list[Array], lights: Array, half_km: float) -> Array:
    pixels = ((ring * [1, -1] / half_km + 1) * TILE for ring in shores)
    land = fill(pixels, (2 * TILE, 2 * TILE))
    inland_px = gaussian_filter(distance_transform_edt(land) - distance_transform_edt(~land), 1.5) / 2
    places = grid_km(half_km)
    in_town, in_valley = inside_km(TOWNS, places), inside_km(VALLEYS, places)
    hills = np.clip((0.5 - in_town) / 9, 0, 1) * ramp(4, -16, in_valley)
    # The satellite's lights are 20 km across, so near the Bay the chains alone place the towns.
    far_towns = resample(lights, half_km) * ramp(55, 110, np.linalg.norm(places, axis=-1))
    towns = np.maximum(ramp(-3.5, 1.5, in_town), 0.8 * far_towns)
    coast = 0.5 + inland_px.reshape(TILE, 2, TILE, 2).mean(axis=(1, 3)) / COAST_RANGE_PX
    return np.stack([coast, hills * (1 - 0.7 * towns), towns], axis=-1)


def main(marble: Path, night: Path, cloud_map: Path, topology: Path, output: Path) -> None:
    day = load(marble, "RGB")
    red, green, blue = np.moveaxis(day, -1, 0)
    sea = ramp(0.005, 0.05, blue - np.maximum(1.25 * red, green))[..., None]
    # The source paints the sea by its depth, which cannot be seen from space.
    water = DEEP_SEA + (SHELF - DEEP_SEA) * ramp(0.4, 0.56, gaussian_filter(blue, 1.5))[..., None]
    save(day + (water - day) * sea, output / "earth-day.jpg", 84, (4096, 2048))

    lit = load(night, "RGB")
    lights = np.clip((lit[..., 0] - 0.3 * lit[..., 2] - 0.03) / 0.7, 0, 1)
    save(lights, output / "earth-lights.jpg", 88)

    clouds = load(cloud_map, "RGBA")[..., 3]
    places = np.meshgrid(np.linspace(-180, 180, 4096), np.linspace(90, -90, 2048))
    upness = unit_vectors(np.stack(places, axis=-1).reshape(-1, 2)) @ local_axes()[2]
    # The camera comes down here, so the sky is always clear.
    clearing = ramp(350, 1000, np.arccos(upness.clip(-1, 1)).reshape(2048, 4096) * RADIUS_KM)
    save(clouds * clearing, output / "earth-clouds.jpg", 72)

    # Land's colour is spread out to sea, so that the finer coast can cut it anywhere.
    is_pure = gaussian_filter(sea[..., 0], 0.8) < 0.12
    spread = day[tuple(distance_transform_edt(~is_pure, return_indices=True)[1])]
    colours = [resample(spread[..., channel], WIDE_KM) for channel in range(3)]
    save(np.stack(colours, axis=-1), output / "region-colour.jpg", 92)
    shores = list(shores_km(topology))
    tiles = [region_tile(shores, lights, half_km) for half_km in (WIDE_KM, NEAR_KM)]
    save(np.concatenate(tiles, axis=1), output / "region-plan.jpg", 96)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
