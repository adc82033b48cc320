"""The job in which a model works through the question, one graded step at a time."""

from dataclasses import replace
from typing import Any

from pcsubq.chains.result import StepResult
from pcsubq.views.answer.sections import Sections
from pcsubq.web.jobs.asking import ask_about
from pcsubq.web.jobs.events import Tell, section_for_page
from pcsubq.web.jobs.pictures import beside_the_truth
from pcsubq.web.work import Work


def work_through(tell: Tell, work: Work, options: dict[str, Any]) -> None:
    sections = Sections()

    def on_step(step: StepResult) -> None:
        # The terminal's lines give the grade and what is amiss. The page shows the rest itself.
        shown = sections.step(replace(step, reasoning=""))
        grade = shown.title.rpartition(": ")[2]
        remarks = [line for line in shown.lines if not line.startswith(("Answer:", "  "))]
        tell("step", **step.to_dict(), grade=grade, tone=shown.tone, remarks=remarks)

    answer = ask_about(
        work,
        **options,
        on_verdict=lambda exact: tell("started", strategy=exact.strategy.name),
        on_step=on_step,
    )
    closing = [section_for_page(section) for section in sections.closing(answer)]
    tell("conclusion", sections=closing, pictures=beside_the_truth(answer))
