"""Doubtful sentences, where nobody is at a terminal."""

import json

import pytest

from tests.cli.test_ask import ask, ask_json, served
from tests.strategies.rewriting.test_rounds import ASIDE, ASKED, LINKED, ODD, PREMISE, reply
from tests.support.command import pcsubq
from tests.support.server import LoopbackServer, Response

ORDER = "Rain was measured before mud."
BULLETS = f"- {ASIDE}\r\n- Rain is linked to mud.\r\n- {ORDER}\r\n"


def test_every_doubt_comes_at_once_and_stays_text():
    done = pcsubq("ask", f"Clear \x1b[2J the screen. {ASIDE} {ORDER} Rain is linked to mud.")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("Error: Can't read 3 sentences of the premise.")
    assert f'3. "{ORDER}"' in done.stderr
    assert "Did you mean: Rain comes before mud." in done.stderr
    assert "\x1b" not in done.stderr


def test_spans_count_the_characters_of_an_argument_a_file_or_a_pipe(tmp_path):
    (file := tmp_path / "premise.txt").write_bytes(BULLETS.encode())
    for arguments in ([BULLETS], ["-f", file], []):
        error = json.loads(pcsubq("ask", *arguments, "--json", stdin=BULLETS).stdout)["error"]
        assert [BULLETS[slice(*each["span"])] for each in error["doubts"]] == [ASIDE, ORDER]


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_do_not_change_a_reading(tmp_path, line_end):
    lines = ["Variables: A, B, C", "A -> B", "B is independent", "of C.", "", "Q: Does B cause A?"]
    (file := tmp_path / "premise.txt").write_bytes(line_end.join(lines).encode())
    assert ask("-f", file) == ask(stdin="\n".join(lines))


def test_a_models_rewrites_stand_beside_the_originals_and_mark_what_follows():
    with LoopbackServer(lambda _: reply("", LINKED)) as server:
        printed, data = (run(PREMISE, ASKED, *served(server)) for run in (ask, ask_json))
    assert f'"{ODD}"\n  Rewritten as: {LINKED}\n' in printed
    assert f'"{ASIDE}"\n  Left out' in printed
    titles = [line for line in printed.splitlines() if line[:1].isalpha()]
    assert all("model's rewrites" in title for title in titles[1:])
    assert data["verdict"] is data["graph"] is data["reading"] is None
    assert data["model_verdict"] == data["model_reading"]["verdict"] == "never"
    assert [each["text"] for each in data["rewrites"]] == ["", LINKED]


@pytest.mark.parametrize(
    ("said", "status"), [("No idea.", 2), (Response(status=404, body={"error": "no model"}), 3)]
)
def test_if_the_model_fails_the_doubts_stand(said, status):
    with LoopbackServer(lambda _: said) as server:
        done = pcsubq("ask", PREMISE, ASKED, *served(server))
    assert done.returncode == status
    assert f'2. "{ODD}"' in done.stderr


def test_no_graph_file_rests_on_rewrites(tmp_path):
    with LoopbackServer(lambda _: reply("", LINKED)) as server:
        done = pcsubq("ask", PREMISE, *served(server), "--graph", tmp_path / "graph.dot")
    assert (done.returncode, server.count, list(tmp_path.iterdir())) == (2, 0, [])
    assert "only an exact graph" in done.stderr
