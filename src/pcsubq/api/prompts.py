"""A strategy's prompts, to read or to edit."""

from collections.abc import Sequence
from pathlib import Path

from pcsubq.api.question import HypothesisLike, PremiseLike, problem_of
from pcsubq.chains.options import Options
from pcsubq.errors import InputError
from pcsubq.files import check_output, replacing
from pcsubq.strategies.registry import built_in_chains, get_strategy


def prompts(
    strategies: str | Sequence[str] = (),
    premise: PremiseLike | None = None,
    hypothesis: HypothesisLike = None,
    *,
    options: Options | None = None,
    out: str | Path | None = None,
    force: bool = False,
) -> dict[str, str]:
    """The prompts of some strategies, by file name.

    Args:
        strategies: Their names. By default, every built-in one that calls a model.
        premise: With one, the prompts are exactly what a model that made no slip would be sent.
            With none they have gaps such as `{{premise}}`, and `prompts=` can run edited copies.
        hypothesis: The hypothesis that goes with the premise.
        options: How the strategies prompt, such as `Options(shots=0)`.
        out: A folder to write the prompts under.
        force: Whether to overwrite files that are there.

    >>> print(prompts("zero-shot")["zero-shot/1-label.txt"].partition("\\n\\n")[2])
    Question: Premise: {{premise}}
    Hypothesis: {{hypothesis}}
    Must the hypothesis be true?
    Answer:
    """
    names = [strategies] if isinstance(strategies, str) else list(strategies or built_in_chains())
    problem = None if premise is None else problem_of(premise, hypothesis)
    if problem and problem.error:
        raise problem.error
    found: dict[str, str] = {}
    for strategy in (get_strategy(name, options) for name in names):
        if not strategy.needs_model:
            raise InputError(f"The strategy {strategy.name} calls no model, so it has no prompts.")
        if problem is None:
            texts = strategy.templates
        else:
            calls = enumerate(strategy.rehearse(problem), start=1)
            texts = {f"{strategy.name}/call-{n}.txt": call.request.prompt for n, call in calls}
        if not found.keys().isdisjoint(texts):
            raise InputError(
                f"{strategy.name} has another strategy's file names. Take one at a time."
            )
        found |= texts
    if out is not None:
        for name in found:
            check_output(Path(out, name), force=force)
        for name, text in found.items():
            with replacing(Path(out, name)) as draft:
                draft.write_text(f"{text}\n", encoding="utf-8")
    return found
