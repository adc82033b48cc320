"""The job that makes a file of the graph or of the answer, for the browser to save."""

import json
from base64 import b64encode
from collections.abc import Callable

from pcsubq.api.ask import Answer
from pcsubq.errors import InputError
from pcsubq.views.graph.emphasis import emphasis_of
from pcsubq.web.jobs.asking import answer_to
from pcsubq.web.jobs.events import Tell
from pcsubq.web.jobs.pictures import main_graph
from pcsubq.web.work import Work

_DOCUMENT = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>An answer from pcsubq</title>
<body style="max-width: 52em; margin: 2em auto; padding: 0 1em; font-family: system-ui, sans-serif">
{}
</html>
"""
_OF_THE_ANSWER: dict[str, Callable[[Answer], str]] = {
    "txt": lambda answer: answer.to_text(full=True) + "\n",
    "json": lambda answer: json.dumps(answer.to_dict(full=True), indent=2) + "\n",
    "html": lambda answer: _DOCUMENT.format(answer._repr_html_()),
}


def export(tell: Tell, work: Work, source: str | None, form: str) -> None:
    answer = answer_to(tell, work, source)
    if form in _OF_THE_ANSWER:
        name, contents = f"answer.{form}", _OF_THE_ANSWER[form](answer).encode()
    else:
        name = f"graph.{form}"
        contents = _graph_file(answer, name)
    tell("file", name=name, base64=b64encode(contents).decode())


def _graph_file(answer: Answer, name: str) -> bytes:
    from pcsubq.views.graph.saving import file_contents

    graph = answer.exact and main_graph(answer.exact)
    if not (answer.exact and graph):
        raise InputError("There is no graph to save: its search passed a limit.")
    return file_contents(graph, name, **emphasis_of(answer.exact))
