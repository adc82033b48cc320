"""Finds the printouts in a text, so that the rest can be split into sentences."""

import re
from collections.abc import Iterator

from pcsubq.errors import Span
from pcsubq.language.doubts.doubt import Unclear
from pcsubq.language.grammar.clauses import Clause
from pcsubq.language.grammar.printouts import dagitty, mermaid, r, tetrad
from pcsubq.language.text.sentences import QUOTED

_FORMATS = (dagitty.GRAPH, mermaid.GRAPH, tetrad.GRAPH, tetrad.KNOWLEDGE, r.MODEL_STRING, r.TEST)
# A name in quotation marks is matched too, so that nothing in it can open a printout.
_OPENING = re.compile("|".join([*(f"({each.opening})" for each in _FORMATS), QUOTED]), re.MULTILINE)


def printouts(text: str) -> Iterator[tuple[Span, tuple[Clause, ...] | Unclear]]:
    """Each one's place, with its clauses or why it can't be read."""
    end = 0
    while opening := _OPENING.search(text, end):
        if not opening.lastindex:
            end = opening.end()
            continue
        form, start = _FORMATS[opening.lastindex - 1], opening.start()
        end = max(form.end(text, start), opening.end())
        try:
            yield (start, end), form.read(text[start:end])
        except Unclear as unclear:
            yield (start, end), unclear
