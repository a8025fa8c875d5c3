"""Filling outlines and saving pictures, for the scripts that make maps."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Array = NDArray[np.float64]


def fill(rings: Iterable[Array], size: tuple[int, int]) -> NDArray[np.bool_]:
    """The pixels that lie inside an odd number of rings, which are given in pixels."""
    inside = np.zeros(size[::-1], bool)
    for ring in rings:
        picture = Image.new("1", size)
        ImageDraw.Draw(picture).polygon(ring.ravel().tolist(), fill=1)
        inside ^= np.array(picture)
    return inside


def ramp(zero_at: float, one_at: float, x: Array) -> Array:
    t = np.clip((x - zero_at) / (one_at - zero_at), 0, 1)
    return t * t * (3 - 2 * t)


def save(values: Array, path: Path, quality: int, size: tuple[int, int] | None = None) -> None:
    """Saves values from 0 to 1, grey or in three channels, as an RGB JPEG."""
    picture = Image.fromarray(np.round(np.clip(values, 0, 1) * 255).astype(np.uint8)).convert("RGB")
    picture = picture.resize(size or picture.size, Image.Resampling.LANCZOS)
    picture.save(path, quality=quality, subsampling=0, optimize=True)
