"""Runs each page's `console` and `python` blocks, in order, in an empty folder.

What a page shows under a command must be what it prints; a line of "..." stands for any lines.
In Python, `print(x)  # text` must print that text.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(
    r'^```(console|python)(?: title="([\w.]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL
)
COMMAND = re.compile(r"^\$ ((?:.*\\\n|.*\n(?=> ))*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def run(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"PATH": path, "COLUMNS": "80", "PYTHONUNBUFFERED": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )


def shows(page_text, printed):
    lines = [line.rstrip() for line in page_text.strip().splitlines()]
    pattern = "".join(r"(?:.*\n)*?" if x.strip() == "..." else rf"{re.escape(x)}\n" for x in lines)
    return re.fullmatch(pattern, "".join(f"{x.rstrip()}\n" for x in printed.strip().splitlines()))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run_as_shown(page, tmp_path):
    program = ""
    for language, file_name, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if file_name:
            (tmp_path / file_name).write_text(text, encoding="utf-8")
        elif language == "python":
            program += text
        else:
            for command, shown in COMMAND.findall(text):
                done = run(["bash", "-c", command.replace("\n> ", "\n")], tmp_path)
                assert bool(done.returncode) == ("Error: " in shown), done.stdout
                assert not shown.strip() or shows(shown, done.stdout), done.stdout
    done = run([sys.executable, "-c", program], tmp_path)
    assert done.returncode == 0, done.stdout
    for promised in re.findall(r"^ *print\(.*\)  # (.*)$", program, re.MULTILINE):
        assert promised in done.stdout.splitlines()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)
    for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]


def test_output_that_differs_is_noticed():
    assert shows("a\n...\nd", "a\nb\nc\nd\n")
    assert not shows("a\n...\nd", "a\nb\nc\n")
    assert not shows("a", "a\nb")
