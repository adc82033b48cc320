"""Small simulated tables, and short ways to put them through each stage."""

import numpy as np

from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.statements import Premise
from pcsubq.tables.data import summarise
from pcsubq.tables.input.sources import open_table
from pcsubq.tables.search.knowledge import Background


def linear(arrows, rows=1000, seed=0, extra=""):
    """Columns from arrows such as "AC BC", given causes first. Lower-case variables are hidden."""
    rng = np.random.default_rng(seed)
    pairs = arrows.split()
    names = sorted({*"".join(pairs), *extra})
    values = {name: rng.normal(size=rows) for name in names}
    for a, b in pairs:
        values[b] = values[b] + 0.7 * values[a]
    return {name: column for name, column in values.items() if name.isupper()}


def noisy(codes, share, rng):
    """The codes, with that share of them drawn again at random."""
    drawn = rng.integers(codes.max() + 1, size=len(codes))
    return np.where(rng.random(len(codes)) < share, drawn, codes)


def data_of(table, kinds=None, **options):
    opened = open_table(table, **options)
    return summarise(opened, opened.names, kinds or {}, 0)


def columns_of(table, kinds=None):
    return {column.name: column for column in data_of(table, kinds).columns}


def background(names, *statements, hidden_causes=True):
    return Background(Premise(tuple(names), statements, False, Assumptions(hidden_causes)))
