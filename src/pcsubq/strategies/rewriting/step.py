"""The one question that asks a model for its rewrites, and the JSON that it answers in."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

from pydantic import create_model

from pcsubq.chains.consulting import Attempt
from pcsubq.chains.form import Schema, Values
from pcsubq.chains.options import Options
from pcsubq.language.doubts.doubt import FORMS, Doubt
from pcsubq.models.protocol import Model, Request
from pcsubq.strategies.rewriting.rewrite import Changes
from pcsubq.strategies.tool.forms import JsonForm, Rejected
from pcsubq.strategies.tool.strategy import ReadingStep

_MORE_FORMS = ("A and B are independent.", "A is correlated with B given C and D.", "A causes B.")
_ENTRY_LENGTH = 60  # characters of JSON around each rewrite


@dataclass(frozen=True)
class Task:
    """The sentences to rewrite, and the check of what the model makes of them."""

    doubts: tuple[Doubt, ...]
    faults_of: Callable[[Changes], Iterable[str]]

    def __str__(self) -> str:
        return "\n".join(
            f"{_key(index)}: {doubt.sentence}\n  Why it was not read: {doubt.reason}"
            + "".join(f"\n  A guess, which may be wrong: {each}" for each in doubt.rewrites)
            + "\n  It is the hypothesis. Rewrite it as one question." * (doubt.part == "hypothesis")
            + "\n  It can't be no_finding." * (not doubt.may_leave_out)
            for index, doubt in enumerate(self.doubts)
        )


@dataclass(frozen=True)
class Proposal:
    """For each sentence, its new text: "" if it states no finding, None if no wording fits it."""

    texts: tuple[str | None, ...]


class NeededSentence(JsonForm):
    kind: Literal["rewrite", "cannot"]
    text: str


class Sentence(JsonForm):
    kind: Literal["rewrite", "no_finding", "cannot"]
    text: str


class RewriteSentences(ReadingStep[Proposal]):
    name = "rewrites"
    title = "Rewrite the doubtful sentences"
    instruction = f"""\
A strict reader could not read some sentences of a text. Say what each of them states, in wordings \
that the reader knows. Do not reason about the text, and add nothing to it.
The wordings, where each capital stands for a variable: {" ".join((*FORMS, *_MORE_FORMS))}
A hypothesis is one question, such as: Does A cause B? Does A directly cause B? Do A and B have a \
common cause?
Name each variable in the text's own words, and in the same way each time. An association is not a \
cause. Keep every finding of a sentence, and all that it holds fixed or adjusts for.
For each sentence give a "kind" and a "text". The kinds are:
rewrite: "text" is one or more sentences in those wordings.
no_finding: it is background, an aim or a guess, and states nothing about how the variables \
relate. "text" is "".
cannot: it holds for a subgroup only, speaks of feedback or a selected sample, takes back another \
sentence, or states anything else that those wordings can't. "text" is "".
For sentence_1 "Bees matter to us all." and sentence_2 "Hives with more mites gave less honey, but \
not once rain was taken into account." the reply is:
{{"sentence_1": {{"kind": "no_finding", "text": ""}}, "sentence_2": {{"kind": "rewrite", "text": \
"Mites are correlated with honey. Mites and honey are independent given rain."}}}}"""
    question = "What do these sentences state?\nThe whole text: {{text}}\n{{task}}"

    def solve(self, text: str, task: Task) -> None:
        """If the grammar could do this, no sentence would be in doubt."""

    def demonstrations(self, options: Options) -> Sequence[Values]:
        return ()

    def first_schema(self, known: Values) -> Schema:
        return _form_of(known["task"]).strict_schema()

    async def consult(
        self, request: Request, model: Model, known: Values, *, two_calls: bool
    ) -> Attempt:
        length = sum(len(doubt.sentence) + _ENTRY_LENGTH for doubt in known["task"].doubts)
        request = replace(request, expected_length=length)
        return await super().consult(request, model, known, two_calls=two_calls)

    def parse(self, reply: str, known: Values) -> Proposal:
        task: Task = known["task"]
        texts = tuple(_text_of(key, entry) for key, entry in _form_of(task).found_in(reply))
        if None not in texts:
            changes = {doubt: text or "" for doubt, text in zip(task.doubts, texts, strict=True)}
            if faults := list(task.faults_of(changes)):
                raise Rejected("\n".join(faults))
        return Proposal(texts)


def _text_of(key: str, entry: Sentence | NeededSentence) -> str | None:
    if entry.kind != "rewrite":
        return "" if entry.kind == "no_finding" else None
    if not (text := " ".join(entry.text.split())):
        raise Rejected(f'{key} has the kind "rewrite", and no text.')
    return text if text.endswith((".", "?")) else f"{text}."  # or it would run into the next one


def _key(index: int) -> str:
    return f"sentence_{index + 1}"


def _form_of(task: Task) -> type[JsonForm]:
    return _form(tuple(doubt.may_leave_out for doubt in task.doubts))


@lru_cache(maxsize=64)
def _form(may_leave_out: tuple[bool, ...]) -> type[JsonForm]:
    """A key for each sentence, so that a constrained model can neither skip one nor add one."""
    fields: dict[str, Any] = {
        _key(index): (Sentence if may else NeededSentence, ...)
        for index, may in enumerate(may_leave_out)
    }
    return create_model("Rewrites", __base__=JsonForm, **fields)
