"""The server's routes. Each hands the user's work to a job, and streams its events back."""

import asyncio
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from pcsubq.errors import InputError, LimitError
from pcsubq.views.style.sheet import stylesheet
from pcsubq.web import uploads
from pcsubq.web.model_runs import ModelRuns
from pcsubq.web.work import LONGEST_TEXT, Export, Work
from pcsubq.web.workers import Job, Pool

STATIC = Path(__file__).with_name("static")
LARGEST_REQUEST = 20 * LONGEST_TEXT  # bytes, which leaves room for any way to write a character
LINES_OF_JSON = "application/x-ndjson"


class App(Starlette):
    """The page and its jobs. `model` has the keywords that `ask` is to get for one."""

    def __init__(self, folder: Path, model: Mapping[str, Any] | None) -> None:
        # Reading has workers of its own, so that a keystroke never waits for a search.
        self._readers = Pool(2, grace=1.0)
        self._searchers = Pool(3, grace=0.2, niceness=10)
        self._model_runs = ModelRuns(model)
        self._uploads = uploads.Uploads(folder)
        self.pools = self._readers, self._searchers, self._model_runs.pool

        work_routes = {
            "/read": self._read,
            "/doubts": self._doubts,
            "/answer": self._answer,
            "/columns": self._columns,
            "/export": self._export,
            "/model/start": self._start_model,
            "/model/follow": self._follow_model,
            "/model/stop": self._stop_model,
        }
        super().__init__(
            routes=[
                Route("/", lambda _: FileResponse(STATIC / "index.html")),
                Route("/setup", self._setup),
                Route("/shared.css", _shared_styles),
                Route("/tables", self._upload, methods=["POST"]),
                *(
                    Route(path, endpoint, methods=["POST"], max_body_size=LARGEST_REQUEST)
                    for path, endpoint in work_routes.items()
                ),
                Mount("/static", StaticFiles(directory=STATIC)),
            ],
            exception_handlers=dict.fromkeys(
                (InputError, OSError, ValidationError, ClientDisconnect), _refusal
            ),
        )

    async def _setup(self, _: Request) -> Response:
        return JSONResponse(
            {
                "model": self._model_runs.name,
                "largest_megabytes": uploads.LARGEST_MEGABYTES,
                "too_large": uploads.TOO_LARGE,
            }
        )

    async def _upload(self, request: Request) -> Response:
        key = await self._uploads.add(request.query_params.get("name", ""), request.stream())
        return JSONResponse({"event": "kept", "key": key})

    async def _read(self, request: Request) -> Response:
        return _UntilUnwanted(
            self._readers.submit("read", work=(await _work(request)).model_dump())
        )

    async def _doubts(self, request: Request) -> Response:
        work = (await _work(request)).model_dump()
        return _UntilUnwanted(self._searchers.submit("read", work=work, doubts=True))

    async def _answer(self, request: Request) -> Response:
        return self._search("answer", await _work(request))

    async def _columns(self, request: Request) -> Response:
        return self._search("columns", await _work(request))

    async def _export(self, request: Request) -> Response:
        wanted = Export.model_validate_json(await request.body())
        return self._search("export", _within_limit(wanted.work), form=wanted.format)

    def _search(self, job: str, work: Work, **more: str) -> Response:
        source = work.table and self._uploads.source(work.table.key)
        return _UntilUnwanted(
            self._searchers.submit(job, work=work.model_dump(), source=source, **more)
        )

    async def _start_model(self, request: Request) -> Response:
        run = self._model_runs.start(await _work(request))
        return StreamingResponse(run.events(), media_type=LINES_OF_JSON)

    async def _follow_model(self, request: Request) -> Response:
        run = self._model_runs.find(await _work(request))
        return StreamingResponse(run.events() if run else (), media_type=LINES_OF_JSON)

    async def _stop_model(self, request: Request) -> Response:
        self._model_runs.stop(await _work(request))
        return Response(media_type=LINES_OF_JSON)


class _UntilUnwanted(StreamingResponse):
    """A job's events. The page cancels the job by hanging up, as a closed tab does too."""

    def __init__(self, job: Job) -> None:
        super().__init__(job.events(), media_type=LINES_OF_JSON)
        self._job = job

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        hung_up = asyncio.create_task(self.listen_for_disconnect(receive))
        hung_up.add_done_callback(lambda _: self._job.stop())
        try:
            await self.stream_response(send)
        finally:
            hung_up.cancel()


async def _work(request: Request) -> Work:
    return _within_limit(Work.model_validate_json(await request.body()))


def _within_limit(work: Work) -> Work:
    if len(work.text) > LONGEST_TEXT:
        raise LimitError(
            f"The page takes up to {LONGEST_TEXT:,} characters, and this text has "
            f"{len(work.text):,}. For a longer one, run pcsubq ask -f FILE."
        )
    return work


def _shared_styles(_: Request) -> Response:
    return Response(stylesheet(), media_type="text/css")


def _refusal(_: Request, error: Exception) -> Response:
    return JSONResponse({"event": "failure", "message": str(error)}, 400)
