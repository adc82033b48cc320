"""A model's runs, which belong to the server: a reload or a closed tab loses no step of one."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pcsubq.api.ask import ask
from pcsubq.errors import InputError
from pcsubq.models.protocol import ModelSettings
from pcsubq.web.work import Work
from pcsubq.web.workers import Job, Pool


def checked_options(**options: Any) -> dict[str, Any] | None:
    """The keywords for `ask` as JSON data, or None with no model. It raises as `ask` would.

    A missing key or an unknown strategy then shows when the server starts. Nothing is sent.
    """

    def go_no_further(_: object) -> None:
        raise _Checked

    with suppress(_Checked):
        ask("A correlates with B.", "A causes B.", **options, on_verdict=go_no_further)
    prompts = options.get("prompts") and str(options["prompts"])
    return options | {"prompts": prompts} if options.get("model") else None


class _Checked(Exception):
    pass


class ModelRuns:
    """The latest run on each question. One goes on at a time. `options` are for `ask`."""

    def __init__(self, options: Mapping[str, Any] | None) -> None:
        self.name: str | None = options["model"] if options else None
        self._options = options
        self._runs: dict[str, Job] = {}
        self._is_in_process = self.name is not None and ModelSettings(self.name).in_process
        # A reply that is on its way from a server has been paid for, so it is always waited for.
        grace = 0 if self._is_in_process else None
        self.pool = Pool(1 if options else 0, grace=grace, niceness=10)

    def start(self, work: Work) -> Job:
        """Begin a run on this question, or go on with the one that was stopped."""
        if self._options is None:
            raise InputError("The server was started with no model.")
        if (run := self.find(work)) and run.is_paused:
            run.resume()
            return run
        for run in self._runs.values():
            run.stop()
        run = self.pool.submit("model", work=work.model_dump(), options=self._options)
        self._runs[work.model_dump_json()] = run
        return run

    def stop(self, work: Work) -> None:
        """Make no further call. A server's run only pauses, so that no reply is bought twice."""
        if run := self.find(work):
            if self._is_in_process:
                run.stop()
            else:
                run.pause()

    def find(self, work: Work) -> Job | None:
        return self._runs.get(work.model_dump_json())
