"""A seeded sample that keeps a dataset's share of positives and its spread over premises."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from pcsubq.errors import InputError
from pcsubq.evaluation.datasets.row import Dataset, Row

Stratum = tuple[int, int]


class Sample:
    """Some rows of a dataset, in its order and with its indexes."""

    def __init__(self, whole: Dataset, size: int, seed: int) -> None:
        self.name, self.sha256 = whole.name, whole.sha256
        self._whole = whole
        self._indexes = _draw(whole, size, Random(f"sample {seed}"))

    def __len__(self) -> int:
        return len(self._indexes)

    def __iter__(self) -> Iterator[Row]:
        return islice((row for row in self._whole if row.index in self._indexes), len(self))


def sample(dataset: Dataset, limit: int | str | None, seed: int) -> Dataset:
    """`limit` rows of the dataset: a number, or a share such as "20%"."""
    size = len(dataset) if limit is None else _size(limit, len(dataset))
    return dataset if size >= len(dataset) else Sample(dataset, size, seed)


def _size(limit: int | str, rows: int) -> int:
    text = str(limit).strip()
    if text.isdecimal() and int(text) > 0:
        return int(text)
    if (share := re.fullmatch(r"(\d+(?:\.\d+)?) ?%", text)) and 0 < float(share[1]) <= 100:
        return max(1, round(rows * float(share[1]) / 100))
    raise InputError(f"`limit=` takes a number of rows, or a share such as 20%, not {limit!r}.")


def _draw(dataset: Dataset, size: int, random: Random) -> set[int]:
    """Choose rows, keeping the forms of a story together so that they can be compared.

    Only `Random.random` is called: Python promises that it repeats from release to release.
    """
    left = Counter(stratum for stratum, _ in _units(dataset))
    wanted = _quotas(left, math.ceil(size * left.total() / len(dataset)), random)
    indexes, stories = set(), set()
    for stratum, row in _units(dataset):
        # Knuth's selection sampling: every subset of the stratum is as likely as any other.
        if random.random() * left[stratum] < wanted[stratum]:
            wanted[stratum] -= 1
            indexes.add(row.index)
            stories.add(row.story)
        left[stratum] -= 1
    stories.discard(None)
    if not stories:
        return indexes
    chosen = (row.index for row in dataset if row.index in indexes or row.story in stories)
    return set(islice(chosen, size))


def _units(rows: Iterable[Row]) -> Iterator[tuple[Stratum, Row]]:
    """Each row that stands alone or begins a story, with its label and its premise's number."""
    premises: dict[int, int] = {}
    stories = set()
    for row in rows:
        if row.story is None or row.story not in stories:
            stories.add(row.story)
            premise = premises.setdefault(hash(row.premise), len(premises))
            yield (-1 if row.label is None else row.label, premise), row


def _quotas(sizes: Counter[Stratum], wanted: int, random: Random) -> Counter[Stratum]:
    """Lay the strata end to end, and put `wanted` evenly spaced marks along them.

    Each label, and each premise within a label, gets its exact share to within one row.
    """
    total = sizes.total()
    position = int(random.random() * total)
    quotas: Counter[Stratum] = Counter()
    for stratum in sorted(sizes, key=lambda stratum: (stratum[0], random.random())):
        quotas[stratum], position = divmod(position + sizes[stratum] * wanted, total)
    return quotas
