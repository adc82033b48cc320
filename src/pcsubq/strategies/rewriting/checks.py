"""What a model's rewrites must pass. No check can tell that they mean the same."""

import re
from collections.abc import Iterator

from pcsubq.answers.problem import Problem
from pcsubq.causal.statements import Premise
from pcsubq.language.doubts.doubt import Doubt, Unreadable, quote
from pcsubq.language.grammar.clauses import Closure, OtherPairs
from pcsubq.language.meaning.passage import Context, Passage
from pcsubq.language.names.spelling import name_key, stems
from pcsubq.strategies.rewriting.rewrite import Changes, origin, sorted_out
from pcsubq.strategies.tool.transcript import ON_HIDDEN_CAUSES

_WORD = re.compile(r"""[^\s,;:"“”]*[^\s,;:"“”.!?]""")
_ON_COMPLETENESS = re.compile(
    r"(?i)\b(?:(?:no|any|all|every)(?: the)? (?:other|further|remaining)|\w+thing else|exhaustive"
    r"|(?:all|only|every|complete|full)(?: \w+){0,3} (?:relat|independen|correlat|link|edge|list))"
)


def faults_of(changes: Changes, rewritten: Problem, text: str) -> Iterator[str]:
    """What is wrong with the `changes` that turned the premise `text` into `rewritten`."""
    if isinstance(rewritten.error, Unreadable):
        for doubt in sorted_out(rewritten.error, changes)[0]:
            yield f"The rewrite {quote(doubt.sentence)} can't be read. {doubt.reason}"
    for doubt, new in changes.items():
        if new and doubt.part == "premise":
            yield from _sweeping_additions(doubt.sentence, new)
    if rewritten.analysed:
        yield from _faults_of_meaning(changes, rewritten.analysed.premise, text)


def _sweeping_additions(sentence: str, new: str) -> Iterator[str]:
    """Either of these settles much that was open, so the sentence itself must speak of it."""
    passage = Passage(new, 0, Context())
    if passage.hidden_causes is False and not ON_HIDDEN_CAUSES.search(sentence):
        yield f"The rewrite {quote(new)} rules out hidden causes, and its sentence does not."
    closes = any(
        isinstance(clause, Closure | OtherPairs)
        for each in passage.sentences
        for clause in each.clauses
    )
    if closes and not _ON_COMPLETENESS.search(sentence):
        yield f"The rewrite {quote(new)} says that a list is complete, and its sentence does not."


def _faults_of_meaning(changes: Changes, premise: Premise, text: str) -> Iterator[str]:
    stating: set[Doubt] = set()
    users_own: set[str] = set()
    for statement in premise.statements:
        place = statement.span and origin(statement.span, "premise", changes)
        if isinstance(place, Doubt):
            stating.add(place)
        elif place:
            users_own.update(statement.names)
    for doubt in changes:
        if doubt.part == "premise" and not doubt.may_leave_out and doubt not in stating:
            yield f"{quote(doubt.sentence)} can't be left out, and its rewrite states no fact."
    # The grammar builds some of the user's names, as from "X1 to X9". But a statement that it
    # derives can also join one of the user's sentences to a name that the model brought in.
    words, models_words = _WORD.findall(text), _WORD.findall(" ".join(changes.values()))
    for name in premise.variables:
        is_users = name in users_own and not _is_named(name, models_words)
        if not (is_users or _is_named(name, words)):
            yield f"The variable {quote(name)} is not named in the text."


def _is_named(name: str, words: list[str]) -> bool:
    """Whether some run of the words is the name, or a form of it: "smokers" for "smoking"."""
    longest = len(re.split(r"[\s_-]+", name)) + 2  # "The price of oil" is "oil price".
    runs = (
        " ".join(words[start : start + length])
        for length in range(1, longest + 1)
        for start in range(len(words) - length + 1)
    )
    return any(
        name_key(form) == name_key(name) or (len(name) > 2 and stems(form) == stems(name))
        for run in runs
        for form in {run, run.strip("()[]")}
    )
