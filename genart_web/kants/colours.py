"""From the three numbers that a scale gives each vector to a colour."""

import numpy as np

from genart_web.imaging.pixels import Planes, from_hex

PALETTES = {
    "dusk": ("10134a 5b2a9d e0447c ff9a4d fff0b8", "032b43 0f7c9c 45c4b0 f6d55c fffbe8"),
    "sea": ("04153a 0b4f9e 1ea7d6 9be8e0 f7fff2", "0a2e2a 0e7c66 7cc46b f2d06b ff8a5c"),
    "ember": ("12060f 5c0f3a c4202f ff8a1e ffe9a0", "0b1026 2b3a67 8a6f7d e8b07a fff8e8"),
    "garden": ("0f2e25 2f7d4f a9c94a f7e98e fffdf0", "2a1245 8a3fa0 ee6c9c ffb38a fff1e0"),
}
"""Two ramps each. The first number runs along them, and the second from one to the other."""

_STEPS = 256


def coloured(axes: Planes, palette: str) -> Planes:
    """Red, green and blue for one, two or three planes of numbers from 0 to 1.

    Three planes are red, green and blue themselves, unless a palette is named. Fewer always take
    a palette, which is "dusk" unless another is named.

    >>> (coloured(np.float32([[0, 1]]), "rgb") * 255).round().T.tolist()
    [[16.0, 19.0, 74.0], [255.0, 240.0, 184.0]]
    """
    if palette == "rgb" and len(axes) == 3:
        return axes
    along = (np.clip(axes[0], 0, 1) * (_STEPS - 1) + 0.5).astype(np.intp)
    first, second = (_ramp(stops) for stops in PALETTES.get(palette, PALETTES["dusk"]))
    colours = first.take(along, axis=1)
    if len(axes) > 1:
        share = np.clip(axes[1] * 1.5 - 0.25, 0, 1)
        colours += (second - first).take(along, axis=1) * (share * share * (3 - 2 * share))
    return colours


def _ramp(stops: str) -> Planes:
    levels = from_hex(stops).T / 255
    places = np.linspace(0, levels.shape[1] - 1, _STEPS)
    return np.array([np.interp(places, np.arange(len(one)), one) for one in levels], np.float32)
