"""What the studios' benchmarks share: photos in three sizes, and rows on growth."""

import io

from PIL import Image

from genart_web.samples import PHOTOS

SIDES = (320, 1024, 3240)
"""Each has ten times the pixels of the one before."""


def photo(name, longest):
    opened = Image.open(PHOTOS[name].path).convert("RGB")
    return opened.resize([round(side * longest / max(opened.size)) for side in opened.size])


def upload(picture, name="photo.jpg"):
    """A Pillow image, as a JPEG for `Visit.upload`."""
    picture.save(file := io.BytesIO(), "JPEG", quality=90)
    return {"name": name, "mimeType": "image/jpeg", "buffer": file.getvalue()}


class Rows:
    """A row has the time, the peak memory, and the growth since that feature's last row.

    Natively the peak is the call's own. With a `tab` it is that of all its workers so far.
    """

    def __init__(self, lab, studio, tab=None):
        self._lab, self._tab, self._before = lab, tab, {}
        self._title = f"{studio}, page" if tab else studio

    def time(self, feature, size, work):
        seconds = self._lab.seconds(work)
        peak = sum(self._lab.heaps(self._tab)) if self._tab else self._lab.peak_megabytes(work)
        notes = f"peak {peak:,.0f} MB"
        if feature in self._before:
            notes += f", growth {seconds / self._before[feature]:.1f}×"
        self._before[feature] = seconds
        self._lab.report(f"{self._title}: {feature}, {size} ({notes})", seconds)


def over_engine(lab, what, page, engine, repeats=3):
    """`page` does the work through the page, and `engine` returns the seconds that it takes bare.

    They take turns in the same worker, and the least time of each counts.
    """
    times = [(lab.seconds(page), engine()) for _ in range(repeats)]
    report_overhead(lab, what, *map(min, zip(*times, strict=True)))


def report_overhead(lab, what, ours, bare):
    what = f"{what}: page over the bare engine ({ours:.2f} s against {bare:.2f} s)"
    lab.report(what, 100 * (ours / bare - 1), "%", goal="≤ 15%")
