"""A worker process. `web/workers.py` starts it, and describes the lines that pass between them."""

import json
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pcsubq.errors import InputError, ModelError
from pcsubq.web.jobs import answering, exporting, model, reading, table
from pcsubq.web.jobs.events import Stopped, Tell, for_page
from pcsubq.web.work import Work

JOBS: dict[str, Callable[..., None]] = {
    "read": reading.read,
    "answer": answering.answer,
    "columns": table.columns,
    "export": exporting.export,
    "model": model.work_through,
}
_FAULT = "pcsubq has a fault here. The terminal that runs it has the details."


def main() -> None:
    # Whatever a library prints must not get among the events.
    to_server = os.fdopen(os.dup(1), "w", encoding="ascii", newline="\n", buffering=1)
    os.dup2(2, 1)

    def tell(event: str, **fields: Any) -> None:
        print(json.dumps({"event": event, **fields}), file=to_server)
        if not json.loads(sys.stdin.readline() or "{}").get("go_on"):
            raise Stopped

    _warm_up()
    print(file=to_server)
    for line in sys.stdin:
        with suppress(Stopped):
            _run(tell, **json.loads(line))
        print(file=to_server)


def _run(tell: Tell, job: str, arguments: dict[str, Any]) -> None:
    work = Work.model_validate(arguments.pop("work"))
    try:
        JOBS[job](tell, work, **arguments)
    except (Stopped, BrokenPipeError):
        raise
    except (InputError, ModelError, OSError) as error:
        message = table.with_own_name(str(error), work, arguments.get("source"))
        tell("failure", message=for_page(message))
    except Exception:
        traceback.print_exc()
        tell("failure", message=_FAULT)


def _warm_up() -> None:
    """Load the grammar and the solver, so that the first keystroke waits for neither."""

    def ignore(event: str, **fields: Any) -> None:
        pass

    reading.read(ignore, Work(text="Rain may be linked to mud in a way."), doubts=True)
    answering.answer(ignore, Work(text="Rain is linked to mud.", question="Does mud cause rain?"))


if __name__ == "__main__":
    with suppress(BrokenPipeError, KeyboardInterrupt):  # The server has gone.
        main()
