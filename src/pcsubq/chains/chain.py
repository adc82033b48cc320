"""A chain: steps in order, each handed earlier answers, shared between problems, and graded."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any
from zlib import crc32

from pcsubq.chains.consulting import answer_request
from pcsubq.chains.edited_prompts import with_edits
from pcsubq.chains.form import Values
from pcsubq.chains.grading import graded, vote
from pcsubq.chains.options import OnStep, Options
from pcsubq.chains.result import Exchange, Status, StepResult
from pcsubq.chains.step import Given, Step
from pcsubq.chains.template import constant_length, fill
from pcsubq.errors import InputError
from pcsubq.models.protocol import Model, Reply, Request

if TYPE_CHECKING:
    from pcsubq.chains.sharing import SharedStep

Inputs = dict[str, Given]
REMEMBERED_STEPS = 2048
UNGUIDED_REASONING = 800  # characters; with no demonstration, a model is not as brief as we are


@dataclass(frozen=True, slots=True)
class Worked:
    """One step of a flawless chain: what it is handed, what it gives, and what is true."""

    number: int
    step: Step[Any]
    inputs: Inputs
    solution: Any
    truth: Any

    @property
    def answer(self) -> Any:
        return self.truth if self.solution is None else self.solution

    @property
    def reasoning(self) -> str:
        return self.step.narrate(**values_of(self.inputs))

    @property
    def reply(self) -> str:
        """What a flawless model says; empty where there is no knowing."""
        if self.answer is None or any(given.value is None for given in self.inputs.values()):
            return ""
        answer = self.step.reply(self.answer)
        space = "\n" if "\n" in answer else " "
        return f"{self.reasoning}\nAnswer:{space}{answer}" if self.step.reasons else answer


class Chain:
    """Steps that a model answers in turn.

    A problem maps names to values, or to `Given`s where the text is not `str(value)`. A step is
    skipped if the problem lacks one of its inputs.

    Args:
        name: The chain's name in results.
        steps: Its steps, in order. A later one may ask for the answers of earlier ones.
        options: How it prompts a model. By default, one sample and every demonstration.

    >>> from pcsubq.strategies.pc_subq import PC_SUBQ
    >>> skeleton_only = Chain("skeleton", PC_SUBQ.steps[:2], Options(shots=0))
    >>> list(skeleton_only.templates)
    ['skeleton/1-complete_graph.txt', 'skeleton/2-skeleton.txt']
    """

    def __init__(self, name: str, steps: Sequence[Step[Any]], options: Options | None = None):
        self.name = name
        self.steps = tuple(steps)
        self.options = options or Options()
        self._solutions = lru_cache(REMEMBERED_STEPS)(lambda _: list[Any]())
        for step in self.steps:
            lacking = [part for part in ("name", "title", "question") if not hasattr(step, part)]
            if step.form is None and type(step).read is Step.read:
                lacking += ["form", "read"]
            if lacking:
                raise InputError(f"The step {type(step).__name__} has no {' or '.join(lacking)}.")
        if not self.steps or len({step.name for step in self.steps}) < len(self.steps):
            raise InputError(f"The chain {name} needs at least one step, and each its own name.")

    def replacing(self, step: Step[Any], *, name: str) -> "Chain":
        """A new chain, with `step` in the place of the one that has its name."""
        if all(old.name != step.name for old in self.steps):
            raise InputError(f"The chain {self.name} has no step named {step.name}.")
        steps = [step if old.name == step.name else old for old in self.steps]
        return Chain(name, steps, self.options)

    @cached_property
    def templates(self) -> dict[str, str]:
        """Each step's prompt with its gaps still open, by file name."""
        built = {
            self._file_name(step): step.template(list(self._demonstrations(step)))
            for step in self.steps
        }
        aids = {aid for step in self.steps for aid in step.aids}
        return with_edits(built, self.options.prompts, optional=aids)

    def work(self, problem: Values) -> list[Worked]:
        """The problem solved exactly, with no model."""
        known = _givens(problem)
        stated = values_of(known)
        worked: list[Worked] = []
        for step in self.steps:
            if all(name in known for name in step.inputs):
                inputs = {name: known[name] for name in step.inputs}
                solved = self._solve(step, inputs)
                truth = step.truth(stated, solved.value)
                worked.append(Worked(len(worked) + 1, step, inputs, solved.value, truth))
                known[step.name] = solved
        return worked

    def prompt(self, step: Step[Any], known: Inputs) -> str:
        """What the step sends, given the problem's inputs and the earlier answers."""
        return fill(self.templates[self._file_name(step)], _gap_texts(step, known))

    def rehearse(self, problem: Values) -> list[Exchange]:
        """The calls that a flawless model would get, with its replies."""
        exchanges, known = [], _givens(problem)
        for worked in self.work(problem):
            step, reply = worked.step, worked.reply
            known |= worked.inputs
            for request in self._requests(step, known, len(reply)):
                exchanges.append(Exchange(request, Reply(reply)))
                if self.options.two_calls and step.reasons:
                    reasoning, _, answer = reply.rpartition("\nAnswer:")
                    second = answer_request(step, request, reasoning, values_of(known))
                    exchanges.append(Exchange(second, Reply(answer.strip())))
        return exchanges

    async def run(
        self, problem: Values, model: Model, on_step: OnStep | None = None, *, grade: bool = True
    ) -> tuple[StepResult, ...]:
        """Put each step to the model. A reply that is cut off ends the chain.

        Args:
            problem: The values of the questions' gaps, by name.
            model: What answers the prompts, such as the session that `connect` opens.
            on_step: Is called with each step's result as it ends.
            grade: Whether to compare the answers with the steps' own solutions.
        """
        known = _givens(problem)
        results = []
        for worked in self.work(problem):
            step = worked.step
            result = await self._ask_once(worked, known, model)
            if not grade:
                result = result.ungraded()
            results.append(result)
            if on_step:
                on_step(result)
            if self.options.teacher_forcing and worked.truth is not None:
                known[step.name] = Given(step.write(worked.truth), worked.truth)
            elif result.status is Status.CUT_OFF or not step.leads_on(result.value):
                break
            else:
                known[step.name] = Given(result.answer, result.value)
        return tuple(results)

    @cached_property
    def _shared(self) -> "Callable[[Hashable], SharedStep]":
        from pcsubq.chains.sharing import SharedStep

        return lru_cache(REMEMBERED_STEPS)(lambda _: SharedStep())

    async def _ask_once(self, worked: Worked, known: Inputs, model: Model) -> StepResult:
        step = worked.step
        inputs = {name: known[name] for name in step.inputs}
        # One reply can be readable over one problem's names, and not over another's.
        names = step.form and step.form.names(values_of(known))
        shared = self._shared((id(model), worked.truth, names, _key(step, inputs)))
        return await shared.result(model, lambda: self._ask(worked, inputs, known, model))

    async def _ask(self, worked: Worked, inputs: Inputs, known: Inputs, model: Model) -> StepResult:
        from pcsubq.chains.sharing import finish_all

        step = worked.step
        handed = replace(worked, inputs=inputs, solution=self._solve(step, inputs).value)
        attempts = await finish_all(
            step.consult(request, model, values_of(known), two_calls=self.options.two_calls)
            for request in self._requests(step, known, len(handed.reply))
        )
        return graded(
            worked.number, step, vote(attempts), solution=handed.solution, truth=worked.truth
        )

    def _solve(self, step: Step[Any], inputs: Inputs) -> Given:
        remembered = self._solutions(_key(step, inputs))
        if not remembered:
            values = values_of(inputs)
            solution = None if any(v is None for v in values.values()) else step.solve(**values)
            text = _stand_in(step, inputs) if solution is None else step.write(solution)
            remembered.append(Given(text, solution))
        solved: Given = remembered[0]
        return solved

    def _requests(self, step: Step[Any], known: Inputs, length: int) -> list[Request]:
        prompt, schema = self.prompt(step, known), step.first_schema(values_of(known))
        constant = constant_length(self.templates[self._file_name(step)])
        if step.reasons and (not step.examples or self.options.shots == 0):
            length = max(length, UNGUIDED_REASONING)
        return [
            Request(prompt, sample, schema, constant, length)
            for sample in range(self.options.samples)
        ]

    def _demonstrations(self, step: Step[Any]) -> Iterator[str]:
        for example in step.demonstrations(self.options)[: self.options.shots]:
            worked = next((each for each in self.work(example) if each.step is step), None)
            if worked is None or not worked.reply:
                raise InputError(f"The step {step.name} can't solve one of its own examples.")
            texts = _gap_texts(step, _givens(example) | worked.inputs)
            yield f"{step.pose(fill(step.question, texts))} {worked.reply}"

    def _file_name(self, step: Step[Any]) -> str:
        return f"{self.name}/{self.steps.index(step) + 1}-{step.name}.txt"


def _stand_in(step: Step[Any], inputs: Inputs) -> str:
    """Holds the place of an answer that only a model can give, one for each question."""
    return f"[the model's {step.name} #{crc32(ascii(_texts(inputs)).encode()):x}]"


def _givens(problem: Values) -> Inputs:
    return {
        name: value if isinstance(value, Given) else Given(str(value), value)
        for name, value in problem.items()
    }


def values_of(inputs: Mapping[str, Given]) -> dict[str, Any]:
    return {name: given.value for name, given in inputs.items()}


def _texts(inputs: Mapping[str, Given]) -> dict[str, str]:
    return {name: given.text for name, given in inputs.items()}


def _gap_texts(step: Step[Any], known: Inputs) -> dict[str, str]:
    texts = {name: known[name].text for name in step.inputs}
    return texts | {name: aid(values_of(known)) for name, aid in step.aids.items()}


def _key(step: Step[Any], inputs: Inputs) -> Hashable:
    return step.name, *((given.text, given.sense, given.value is None) for given in inputs.values())
