"""Refits DE440 for 1950-2050. Usage: ephemeris.py de440.bsp OUTPUT

`src/astro/ephemeris.rs` describes the format.
"""

import struct
import sys
from pathlib import Path

import numpy as np
from jplephem.spk import SPK
from numpy.typing import NDArray

J2000_JD = 2451545.0
# Days of TDB from J2000: the century, and a few to spare at each end.
FIRST_DAY, LAST_DAY = -18270.0, 18636.0
LARGEST_SAMPLE = 2**23 - 1

# Each track's NAIF number, segments, and degree. 3 is the Earth-Moon barycentre and 301 the Moon.
TRACKS = [
    (1, 500, 24),
    (2, 165, 12),
    (3, 150, 12),
    (4, 110, 12),
    (5, 12, 14),
    (6, 12, 10),
    (7, 10, 10),
    (8, 10, 10),
    (9, 10, 10),
    (301, 800, 28),
]


def position_km(kernel: SPK, body: int, days: NDArray[np.float64]) -> NDArray[np.float64]:
    """From the Sun's centre; the Moon's is from Earth's."""
    centre, origin = (3, 399) if body == 301 else (0, 10)
    there, here = (kernel[centre, each].compute(J2000_JD, days) for each in (body, origin))
    return np.asarray(there - here).T


def track(kernel: SPK, body: int, segments: int, degree: int) -> bytes:
    """Samples at Chebyshev-Lobatto nodes. Segments share their end samples, and so they join."""
    segment, node = np.divmod(np.arange(segments * degree + 1), degree)
    along = (segment + (1 - np.cos(np.pi * node / degree)) / 2) / segments
    samples = position_km(kernel, body, FIRST_DAY + (LAST_DAY - FIRST_DAY) * along)
    unit_km = np.abs(samples).max() / LARGEST_SAMPLE
    words = np.round(samples / unit_km).astype("<i4").ravel()
    header = struct.pack("<HHd", segments, degree, unit_km)
    return header + bytes(words.view(np.uint8).reshape(-1, 4)[:, :3].ravel())


if __name__ == "__main__":
    with SPK.open(sys.argv[1]) as de440:
        Path(sys.argv[2]).write_bytes(b"".join(track(de440, *each) for each in TRACKS))
