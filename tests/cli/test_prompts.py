import json

import pytest

from tests.cli.test_ask import ASKED, COLLIDER, ask_json, served
from tests.support.command import pcsubq
from tests.support.flawless import flawless_reply
from tests.support.server import LoopbackServer

OWN_CHAIN = """
from pcsubq.strategies.pc_subq import PC_SUBQ, SubQ3

class Hurried(SubQ3):
    instruction = "Hurry. " + SubQ3.instruction

chain = PC_SUBQ.replacing(Hurried(), name="hurried")
"""


@pytest.fixture
def server():
    with LoopbackServer(flawless_reply) as running:
        yield running


@pytest.fixture
def exported(tmp_path):
    assert pcsubq("prompts", "--strategy", "pc-subq", "--out", tmp_path / "mine").returncode == 0
    return tmp_path / "mine"


def test_printed_prompts_are_those_that_are_sent(server):
    ask_json(COLLIDER, ASKED, *served(server))
    printed = pcsubq("prompts", COLLIDER, ASKED, "--strategy", "pc-subq").stdout
    assert len(server.prompts) == 8
    assert all(f"<==\n{prompt}\n" in printed for prompt in server.prompts)


def test_an_edit_changes_that_prompt_and_no_other(server, exported):
    ask_json(COLLIDER, ASKED, *served(server))
    edited = exported / "pc-subq" / "3-paths.txt"
    edited.write_text(f"Breathe. {edited.read_text()}")
    ask_json(COLLIDER, ASKED, *served(server), "--prompts", exported)
    before, after = server.prompts[:8], server.prompts[8:]
    assert after == [*before[:2], f"Breathe. {before[2]}", *before[3:]]


def test_every_mistake_is_reported_before_any_call(server, exported):
    (exported / "pc-subq" / "3-paths.txt").write_text("Paths of {{skelton}}?")
    (exported / "pc-subq" / "9-more.txt").write_text("More.")
    done = pcsubq("ask", COLLIDER, ASKED, *served(server), "--prompts", exported)
    assert (done.returncode, server.count) == (2, 0)
    assert all(part in done.stderr for part in ("{{skelton}}", "{{skeleton}}", "9-more.txt"))


def test_an_export_never_overwrites_edits(exported):
    assert "--force" in pcsubq("prompts", "--strategy", "pc-subq", "--out", exported).stderr


def test_a_users_own_chain_is_evaluated_and_reported(server, tmp_path):
    (tmp_path / "mine.py").write_text(OWN_CHAIN)
    options = "--limit", 6, "--strategy", "mine:chain", "--out", "run", *served(server)
    assert pcsubq("eval", "sample", *options, cwd=tmp_path).returncode == 0
    (run,) = json.loads((tmp_path / "run" / "summary.json").read_text())["runs"]
    assert (run["strategy"], run["rows"]) == ("hurried", 6)
    assert any(prompt.startswith("Hurry. ") for prompt in server.prompts)
    (tmp_path / "mine.py").unlink()  # the folder stands on its own
    assert "hurried" in pcsubq("report", "run", cwd=tmp_path).stdout
