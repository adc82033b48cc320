"""`tool`: the model reads the text into statements, and the exact engine does the reasoning."""

import json
import re
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pcsubq.answers.problem import Problem
from pcsubq.causal.statements import Claim, PagEdge, Premise
from pcsubq.chains.chain import Chain
from pcsubq.chains.consulting import Attempt, lapse_of, said_so_far
from pcsubq.chains.form import Schema, Values
from pcsubq.chains.options import Options
from pcsubq.chains.result import Exchange, Status, StepResult
from pcsubq.chains.step import Step, T
from pcsubq.errors import InputError
from pcsubq.language.reader import Reading
from pcsubq.language.relations import MEANINGS
from pcsubq.language.text.sentences import split_sentences
from pcsubq.language.writer import quotations, write_claim, write_premise
from pcsubq.models.protocol import Model, Request
from pcsubq.strategies.chain_strategy import ChainStrategy
from pcsubq.strategies.protocol import Outcome
from pcsubq.strategies.tool.examples import examples_to_read
from pcsubq.strategies.tool.forms import (
    UNSUPPORTED,
    HypothesisForm,
    JsonForm,
    PremiseForm,
    Rejected,
)
from pcsubq.strategies.tool.transcript import (
    ON_HIDDEN_CAUSES,
    Transcript,
    fields_of,
    meaning_of,
    parse_claim,
    parse_transcript,
)

KINDS = " ".join(
    [
        "In these, an arrow is a direct effect, and a directed path is any chain of them.",
        *(f"{relation}: {meaning.format(a='x', b='y')}." for relation, meaning in MEANINGS.items()),
        "Plain words such as causes or affects mean cause. Put not_ before a kind to deny it.",
    ]
)
_CLOSING_WORDS = re.compile(
    r"(?<![^.:\n])[^.:\n]*\b(?:all|only|no other|complete)\b[^.:\n]*[.:]?", re.IGNORECASE
)
_UNOBSERVED = re.compile(r"hidden|latent|(?:un|not )(?:measured|observed)")
REPAIR = (
    "{prompt} {reply}\n\nThat reading was rejected:\n{faults}\nGive it again, corrected.\nJSON:"
)


class ReadingStep(Step[T]):
    """A step whose answer is JSON. One that fails its checks is sent back once, with the faults."""

    reasons = False
    json_form: type[JsonForm]

    @abstractmethod
    def parse(self, reply: str, known: Values) -> T:
        """The reply's meaning, or `Rejected`."""

    def demonstrations(self, options: Options) -> Sequence[Values]:
        return examples_to_read(options)

    def read(self, answer: str, known: Values) -> T | None:
        try:
            return self.parse(answer, known)
        except Rejected:
            return None

    def first_schema(self, known: Values) -> Schema:
        return self.json_form.strict_schema()

    def leads_on(self, answer: T | None) -> bool:
        return answer is not None

    def narrate(self, *args: Any, **inputs: Any) -> str:
        return ""

    def pose(self, question: str) -> str:
        return f"Question: {question}\nJSON:"

    async def consult(
        self, request: Request, model: Model, known: Values, *, two_calls: bool
    ) -> Attempt:
        request = replace(request, is_complete=lambda text: bool(re.search(r"}\s*\n\n$", text)))
        exchanges: tuple[Exchange, ...] = ()
        faults, lapse = "", None
        for is_repair in (False, True):
            reply = await model.complete(request)
            exchanges += (Exchange(request, reply),)
            try:
                value = self.parse(reply.text, known)
            except Rejected as rejection:
                if reply.cut_off and (is_repair or not reply.ran_away):
                    return Attempt(reply.text, "", None, exchanges, True, lapse)
                faults, lapse = f"Rejected: {rejection}", lapse or lapse_of(reply)
                said = said_so_far(reply)
                prompt = REPAIR.format(prompt=request.prompt, reply=said, faults=rejection)
                request = replace(request, prompt=prompt)
            else:
                return Attempt(faults, reply.text, value, exchanges, asked_again=lapse)
        return Attempt(faults, reply.text, None, exchanges, asked_again=lapse)


class ReadPremise(ReadingStep[Transcript]):
    name = "reading"
    title = "Read the premise"
    instruction = f"""\
Copy what a text states about its variables into JSON. Do not reason about it, and add nothing.
variables: every variable, spelled as in the text.
statements: one entry for each pair of variables in each finding, with the exact words that state \
it as "quote". "given" lists what is held fixed or adjusted for. "kind" is dependent (correlated, \
associated), independent (unrelated, no association), or one of these for stated causal knowledge. \
{KINDS} What comes later in time does not cause what comes earlier. The kind link says that some \
unnamed, unmeasured cause acts on both x and y (x <-> y).
roles: one entry, with its "quote", for each variable x that was assigned at random (kind \
randomised), or that is named but was not measured (kind unobserved).
complete: the exact words that say that these are all the relations or independences; else "".
allows_hidden: the exact words that say that there may be hidden or unmeasured causes; else "".
rules_out_hidden: the exact words that say that there are none, or that it is a closed system; \
else "".
background: each sentence that states nothing about how the variables relate.
obstacles: each sentence that is hedged, holds for a subgroup only, or speaks of \
feedback or a selected sample, and any other that you can't put in this form.
Every sentence of the text must be quoted from somewhere."""
    question = "What does the text state?\nText: {{text}}"
    json_form = PremiseForm

    def solve(self, text: Problem) -> Transcript | None:
        """The grammar's reading, or the file's."""
        if text.analysed is None:
            return None
        premise = text.analysed.premise
        if any(isinstance(each, PagEdge) for each in premise.statements):
            return None
        statements = [replace(each, source=quotations([each])[0]) for each in premise.statements]
        told = replace(premise, statements=tuple(statements))
        return _with_other_words(told, text.premise_text)

    def parse(self, reply: str, known: Values) -> Transcript:
        problem: Problem = known["text"]
        read = parse_transcript(reply, problem.premise_text)
        settings = {"closed": problem.closed, "hidden_causes": problem.hidden_causes}
        return replace(read, premise=Reading(read.premise).overridden(**settings).premise)

    def leads_on(self, answer: Transcript | None) -> bool:
        """A text that can't be used has no verdict, whatever the hypothesis says."""
        return answer is not None and not answer.obstacles

    def write(self, answer: Transcript) -> str:
        return write_premise(answer.premise)

    def reply(self, answer: Transcript) -> str:
        return json.dumps(answer.to_dict(), ensure_ascii=False)

    def parts(self, answer: Transcript) -> list[str]:
        return sorted(answer.meaning)


def _with_other_words(premise: Premise, text: str) -> Transcript:
    """A flawless reading, with quotations for all that the text says beside its statements."""
    closing = _CLOSING_WORDS.search(text) if premise.closed else None
    complete = closing[0].strip() if closing else ""
    quoted = quotations(premise.statements)
    rest = [
        said for said in split_sentences(text) if not any(q in said or said in q for q in quoted)
    ]
    unobserved = [
        next((said for said in split_sentences(text) if _calls_unobserved(said, name)), text)
        for name in premise.unobserved
    ]
    # The sentence on hidden causes is usually one of its own, but it may share a statement's.
    on_hidden = next(
        (said for said in rest if said not in unobserved and ON_HIDDEN_CAUSES.search(said)), ""
    )
    if not (on_hidden or premise.assumptions.hidden_causes):
        on_hidden = next(filter(ON_HIDDEN_CAUSES.search, quoted), "")
    used = [*filter(None, [complete, on_hidden]), *unobserved]
    background = (said for said in rest if not any(q in said or said in q for q in used))
    return Transcript(premise, complete, on_hidden, tuple(unobserved), tuple(background))


def _calls_unobserved(sentence: str, name: str) -> bool:
    return name.lower() in sentence.lower() and bool(_UNOBSERVED.search(sentence))


@dataclass(frozen=True)
class Asked:
    """A hypothesis as read; `claim` is None if it is no relation that the engine decides."""

    claim: Claim | None = field(compare=False)
    meaning: str = UNSUPPORTED

    @classmethod
    def of(cls, claim: Claim | None) -> "Asked":
        return cls(claim, meaning_of(claim)) if claim else cls(None)


class ReadHypothesis(ReadingStep[Asked]):
    name = "asked"
    title = "Read the hypothesis"
    instruction = (
        "Copy what a hypothesis claims or asks into JSON. Do not judge it. Spell x and y as the "
        f'facts do. "kind" is one of these. {KINDS} For anything else the kind is {UNSUPPORTED}.'
    )
    question = "What does the hypothesis claim?\nFacts: {{reading}}\nHypothesis: {{hypothesis}}"
    json_form = HypothesisForm

    def solve(self, reading: Transcript, hypothesis: Claim) -> Asked:
        return Asked.of(hypothesis)

    def parse(self, reply: str, known: Values) -> Asked:
        return Asked.of(parse_claim(reply, known["reading"].premise.variables))

    def write(self, answer: Asked) -> str:
        return write_claim(answer.claim) if answer.claim else "none of the supported relations"

    def reply(self, answer: Asked) -> str:
        return json.dumps(fields_of(answer.claim), ensure_ascii=False) if answer.claim else ""


class ToolStrategy(ChainStrategy):
    reads_only = True

    def conclude(self, problem: Problem, steps: tuple[StepResult, ...]) -> Outcome:
        def refusal(note: str) -> Outcome:
            return Outcome(Status.UNREADABLE, steps=steps, note=note)

        if steps[-1].status is not Status.ANSWERED:
            return Outcome(steps[-1].status, steps=steps)
        read: Transcript = steps[0].value
        claim = steps[1].value.claim if len(steps) > 1 else None
        if read.obstacles:
            return refusal(
                f'The model found a statement that can\'t be used: "{read.obstacles[0]}"'
            )
        if len(steps) > 1 and claim is None:
            return refusal("The model found the hypothesis to be none of the supported relations.")
        used = {statement.source for statement in read.premise.statements}
        reading = Problem.read(
            problem.premise_text,
            problem.hypothesis_text if claim else None,
            stated=(read.premise, claim),
            set_aside=tuple(said for said in read.background if said not in used),
        )
        try:
            if reading.error:
                raise reading.error
            verdict = reading.verdict
        except InputError as error:
            return refusal(f"On the model's reading: {error}")
        label = verdict.label if verdict else None
        return Outcome(Status.ANSWERED, label, verdict, steps, reading=reading)


TOOL = Chain("tool", [ReadPremise(), ReadHypothesis()])
