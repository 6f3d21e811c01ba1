"""Several nights: which hypnogram goes with which recording, and whether they can be compared."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

import numpy as np

from genart_web.core.errors import quoted
from genart_web.eeg import cells, columns
from genart_web.eeg.table import USUAL_EPOCH, Table

_ROLE_WORDS = re.compile(
    r"hypnogram+e?s?|hypno|hyp|psg|eeg|edfs?|raw|signals?|recordings?|features|hjorth|stages|"
    r"staging|sleep|scoring|scores?|events|annot(?:ations?)?|labels|\d+ ?(?:s|hz)\b"
)


def pair(recordings: Sequence[str], hypnograms: Sequence[str]) -> dict[str, str]:
    """Each recording's hypnogram, by their names or by their being alone together in a folder.

    >>> pair(["SC4001E0-PSG.edf", "SC4002E0-PSG.edf"], ["SC4002EC-Hypnogram.edf"])
    {'SC4002E0-PSG.edf': 'SC4002EC-Hypnogram.edf'}
    """
    pairs: dict[str, str] = {}
    for key in (_path_key, _name_key, _number_key):
        free = [name for name in hypnograms if name not in pairs.values()]
        pairs |= _alone_together([n for n in recordings if n not in pairs], free, key)
    by_folder = _alone_together(
        recordings, hypnograms, lambda name: f"/{PurePosixPath(name).parent}"
    )
    return {one: other for one, other in by_folder.items() if other not in pairs.values()} | pairs


def _alone_together(
    recordings: Sequence[str], hypnograms: Sequence[str], key: Callable[[str], str]
) -> dict[str, str]:
    groups: dict[str, tuple[list[str], list[str]]] = {}
    for side, names in enumerate((recordings, hypnograms)):
        for name in names:
            groups.setdefault(key(name), ([], []))[side].append(name)
    return {a[0]: b[0] for name, (a, b) in groups.items() if name and len(a) == len(b) == 1}


def _name_key(name: str) -> str:
    stem = re.sub(r"[\W_]+", " ", PurePosixPath(name).stem.lower())
    stem = re.sub(r"^(s[ct]\d{4})[a-z]\w\b", r"\1", stem)  # Sleep-EDF adds the scorer's letter.
    return " ".join(word.lstrip("0") or "0" for word in cells.words(_ROLE_WORDS.sub(" ", stem)))


def _path_key(name: str) -> str:
    return f"{PurePosixPath(name).parent}/{_name_key(name)}"


def _number_key(name: str) -> str:
    """The name up to its last number: "mesa 12" for "mesa-0012-profusion"."""
    return re.sub(r"\D*$", "", _name_key(name))


def differences(tables: Sequence[Table], names: Sequence[str]) -> list[str]:
    """Why tables may not be comparable on one scale: unlike columns, units, rates or epochs."""
    found = []
    first, lead = tables[0], quoted(names[0])
    for table, name in zip(tables[1:], map(quoted, names[1:]), strict=True):
        if _meanings(table) != _meanings(first):
            found.append(f"{name} has other columns than {lead}.")
            continue
        if table.epoch_seconds or first.epoch_seconds:
            ours, theirs = (one.epoch_seconds or USUAL_EPOCH for one in (table, first))
            if ours != theirs:
                found.append(f"{name} has epochs of {ours:g} s, and {lead} of {theirs:g} s.")
        for at, column in enumerate(table.feature_names):
            unit, usual = table.units.get(column), first.units.get(first.feature_names[at])
            size, usual_size = (np.median(np.abs(one.features[:, at])) for one in (table, first))
            gap = abs(np.log10(size) - np.log10(usual_size)) if size and usual_size else 0
            if unit and usual and _spelt_plainly(unit) != _spelt_plainly(usual):
                found.append(
                    f"{quoted(column)} is {quoted(unit)} in {name}, but {quoted(usual)} in {lead}."
                )
            elif gap > (1.1 if _meanings(table)[at] == "mobility" else 2):
                found.append(
                    f"{quoted(column)} is about {size:.2g} in {name}, but {usual_size:.2g} in "
                    f"{lead}. Are the units the same?"
                )
    return found


def _spelt_plainly(unit: str) -> str:
    return cells.plain(unit).replace("μ", "u").replace("^", "").lower()


def _meanings(table: Table) -> list[str]:
    parts = [(name, columns.hjorth_part(name)) for name in table.feature_names]
    return [columns.HJORTH[part[0]] if part else " ".join(cells.words(n)) for n, part in parts]
