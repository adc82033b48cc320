"""The command at a real pseudo-terminal."""

import os
import re
import select
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from tests.support.command import PCSUBQ
from tests.support.server import LoopbackServer

PREMISE = "Weather matters to us all. Rain is linked to mud. Rain was measured before mud."
ASKED = "Does mud cause rain?"
CTRL_C = "\x03"
# Ctrl-C becomes a signal only at a process's controlling terminal.
TAKE_TERMINAL = (
    "import fcntl, os, sys, termios; os.setsid(); "
    "fcntl.ioctl(int(sys.argv[1]), termios.TIOCSCTTY); os.execv(sys.argv[2], sys.argv[2:])"
)


class Terminal:
    def __init__(self, keyboard, process):
        self.keyboard, self.process = keyboard, process
        self.screen = ""

    def read(self):
        assert select.select([self.keyboard], [], [], 60)[0], f"It waits: {self.screen}"
        with suppress(OSError):  # Linux fails the read once the command has ended.
            text = os.read(self.keyboard, 65536).decode()
            self.screen += re.sub(r"\x1b\[[\d;?]*[mhl]|\r", "", text)
            return bool(text)
        return False

    def type(self, *entries):
        """Each at its own prompt."""
        for keys in entries:
            seen = len(self.screen)
            while not re.search(r"(q: |> )$", self.screen[seen:]):
                assert self.read(), self.screen
            os.write(self.keyboard, keys.encode())
            # Python's readline misses a signal that lands between its prompt and its wait for keys.
            if keys == CTRL_C and not select.select([self.keyboard], [], [], 5)[0]:
                os.write(self.keyboard, keys.encode())

    def finish(self):
        while self.read():
            pass
        assert "Traceback" not in self.screen
        return self.process.wait(60)


@contextmanager
def terminal(*arguments, **streams):
    keyboard, device = os.openpty()
    command = [sys.executable, "-c", TAKE_TERMINAL, device, *PCSUBQ, "ask", *arguments]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), device) | streams
    environment = os.environ | {"TERM": "xterm", "INPUTRC": os.devnull}
    with subprocess.Popen(map(str, command), pass_fds=[device], env=environment, **streams) as run:
        os.close(device)
        try:
            yield Terminal(keyboard, run)
        finally:
            run.kill()
            os.close(keyboard)


def test_one_round_leads_to_the_premise_that_was_used_and_its_answer():
    with terminal(PREMISE, ASKED) as user:
        user.type("\n", "7\n", "L\n", "1\n")
        assert user.finish() == 0
    before, _, after = user.screen.partition("The premise that was used\n")
    assert before.index("Rain was measured before mud.") < before.index("Choose")
    assert after.startswith("Rain is linked to mud. Rain comes before mud.\n\nNo: mud does not")


def test_it_asks_until_the_premise_and_the_hypothesis_read(tmp_path):
    text = "Rain was measured before mud.\nRain is linked to mud.\nDoes mud cause rian?\n"
    (file := tmp_path / "premise.txt").write_text(text)
    with terminal("-f", file) as user:
        user.type("r\n", "\n", "r\n", "Rain may cause mud\n")
        user.type("l\n", "1\n")  # A hypothesis can't be left out.
        user.type("r\n", "Rain causes mud\n")
        assert user.finish() == 0
    assert "used\nRain causes mud.\nRain is linked to mud.\n" in user.screen
    assert f"The hypothesis that was used\n{ASKED}\n\nNo:" in user.screen
    assert file.read_text() == text


def test_the_up_arrow_recalls_the_sentence():
    with terminal("Rain causes mud, I fancy.", ASKED) as user:
        user.type("r\n", "\x1b[A" + "\x7f" * len(", I fancy.") + "\n")
        assert user.finish() == 0
    assert "used\nRain causes mud.\n" in user.screen


@pytest.mark.parametrize(("keys", "status"), [(CTRL_C, 130), ("\x04", 2), ("q\n", 2)])
def test_stopping_is_clean_and_loses_nothing_that_was_typed(keys, status):
    with terminal(PREMISE, ASKED) as user:
        user.type("r\n", "Fog causes rain.\n", keys)
        assert user.finish() == status
    assert "The premise so far\nFog causes rain. Rain is linked to mud." in user.screen
    assert "Hypothesis, as read" not in user.screen


def test_a_pipe_gets_the_premise_and_the_answer_and_no_prompt():
    with terminal(PREMISE, ASKED, stdout=subprocess.PIPE) as user:
        user.type("l\n", "1\n")
        assert user.finish() == 0
        printed = user.process.stdout.read().decode()
    assert printed.startswith("The premise that was used\n")
    assert "No: mud" in printed
    assert "Choose" not in printed


@pytest.mark.parametrize(
    ("options", "streams"),
    [(["--json"], {}), ([], {"stdin": subprocess.DEVNULL}), ([], {"stderr": subprocess.DEVNULL})],
)
def test_it_never_prompts_a_program(options, streams):
    with terminal(PREMISE, ASKED, *options, **streams) as user:
        assert user.finish() == 2
    assert "Choose" not in user.screen


def test_where_the_model_fails_the_person_is_asked():
    with LoopbackServer(lambda _: "No idea.") as server:
        model = "--model", "server/m", "--base-url", server.url, "--strategy", "exact"
        with terminal(PREMISE, ASKED, *model) as user:
            user.type("l\n", "1\n")
            assert user.finish() == 0
    assert "failed their checks" in user.screen
    assert "\nNo: mud does not" in user.screen
