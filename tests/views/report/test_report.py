"""The report's tables, files and command."""

import csv
import io
import re
import shutil
import subprocess
from collections import Counter

import pytest
from markdown_it import MarkdownIt

from pcsubq.api.evaluate import evaluate
from pcsubq.api.report import report
from pcsubq.errors import InputError
from pcsubq.views.report import terminal
from tests.support.command import pcsubq
from tests.support.flawless import flawless_reply
from tests.support.runs import erratic_reply, generated_rows, served, write_lines, write_problems
from tests.support.server import LoopbackServer

HOSTILE = r"x|y*z*_<b>[a](http:b)\input{c}$%&#^~`d`[red]" + "\x1b[2J"


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    problems = write_problems(folder / "problems.jsonl")
    hostile = shutil.copy(problems, folder / "=1+1.jsonl")
    with pytest.MonkeyPatch.context() as patch, LoopbackServer(erratic_reply) as server:
        patch.setenv("PCSUBQ_CACHE_DIR", str(folder / "cache"))
        ours = served(server)
        evaluate(problems, folder / "first", strategy="exact,majority,pc-subq", **ours)
        evaluate(problems, folder / "second", limit=12, **ours)
        evaluate(problems, folder / "forced", teacher_forcing=True, **ours)
        evaluate(problems, folder / "partial", strategy="zero-shot", max_calls=5, **ours)
        evaluate(hostile, folder / "hostile", limit=6, **ours | {"model": f"server/{HOSTILE}"})
    return folder


def section(text, title):
    return text.partition(title)[2].partition("\n\n")[0]


def test_runs_of_one_strategy_are_told_apart_and_compared_on_the_rows_they_share(runs):
    text = str(report(runs / "first", runs / "second", against=str(runs / "second")))
    paired = section(text, "Each strategy minus pc-subq · second, against the corrected labels")
    (line,) = [line for line in paired.splitlines() if line.startswith("pc-subq · first")]
    assert line.split()[3:5] == ["12", "+0.000"]


def test_against_must_name_one_run(runs):
    with pytest.raises(InputError, match="pc-subq · first; pc-subq · second"):
        report(runs / "first", runs / "second", against="pc-subq")


def test_teacher_forced_runs_have_tables_of_their_own(runs):
    text = str(report(runs / "first", runs / "forced", against="exact"))
    assert "teacher-forced" in section(text, "Teacher-forced scores against the corrected")
    for title in ("\nScores against the corrected", "Each strategy minus exact"):
        assert "pc-subq" in section(text, title)
        assert "teacher-forced" not in section(text, title)


@pytest.mark.parametrize("format", ["markdown", "latex", "html"])
@pytest.mark.parametrize(
    ("run", "name", "mark"),
    [
        ("partial", "zero-shot", " (partial: 5 of 24 rows)"),
        ("forced", "pc-subq", " (teacher-forced)"),
    ],
)
def test_marks_follow_a_name_everywhere(run, name, mark, format, runs):
    text = report(runs / run).render(format)
    text = re.sub(r"(?s)<script>.*</script>|<[^<>]+>", "", text)  # Addresses hold bare names.
    assert text.count(name) == text.count(name + mark) > 2


@pytest.mark.parametrize("width", [50, 80])
def test_a_narrow_terminal_loses_no_word_or_number(width, runs):
    whole = report(runs / "first", runs / "partial", runs / "forced")._document(breakdowns=True)
    wide, narrow = terminal.to_text(whole), terminal.to_text(whole, width)
    assert max(map(len, narrow.splitlines())) <= width < max(map(len, wide.splitlines()))
    words = Counter(word for word in wide.split() if word.strip("─–"))
    assert not words - Counter(narrow.split())


def test_the_published_labels_are_shown_where_they_differ(tmp_path):
    rows = generated_rows(12)
    right = evaluate(write_lines(tmp_path / "right.jsonl", rows), tmp_path / "right")
    assert "against the published" not in str(right)
    assert "The published labels are the same." in str(right)
    rows[0]["label"] ^= 1
    wrong = evaluate(write_lines(tmp_path / "wrong.jsonl", rows), tmp_path / "wrong")
    assert wrong["exact"].wrong_labels == 1
    assert "0.917" in section(str(wrong), "against the published labels")
    assert "1 with a wrong published label" in report(wrong).render("html")


def test_csv_has_unrounded_numbers_and_marks_and_no_formula(runs):
    made = report(runs / "partial", runs / "forced", runs / "hostile")
    partial, forced, hostile = csv.DictReader(io.StringIO(made.render("csv")))
    assert (partial["complete"], forced["teacher_forced"]) == ("False", "True")
    assert hostile["dataset"] == "'=1+1.jsonl"
    assert (forced["step_3_follows_recall"], partial["step_3_follows_recall"]) == ("1.0", "")


def test_markdown_keeps_hostile_names_as_text(runs):
    text = report(runs / "first", runs / "hostile").render("markdown")
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(text)
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text"}
    assert any(HOSTILE.replace("\x1b", r"\x1b") in child.content for child in inline)
    assert sum(token.type == "table_open" for token in tokens) == text.count("###")


def test_latex_keeps_hostile_names_as_text(runs):
    text = report(runs / "first", runs / "hostile").render("latex")
    assert r"\textbackslash{}input\{c\}\$\%\&\#\textasciicircum{}\textasciitilde{}" in text
    assert text.isascii()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles(runs, tmp_path):
    report(runs / "partial", runs / "hostile", out=tmp_path / "tables.tex")
    page = (
        r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{tables}\end{document}"
    )
    (tmp_path / "page.tex").write_text(page)
    subprocess.run(["pdflatex", "-halt-on-error", "page"], cwd=tmp_path, check=True, timeout=60)
    assert (tmp_path / "page.pdf").exists()


def test_the_gap_between_the_forms_of_a_story(tmp_path):
    """This double recalls: it is right in the sensible form, and says 0 in the defiant one."""
    rows = [
        row
        | {"premise": f"{row['premise']}{' ' * at}", "story": f"story {number}", "form": form}
        | {"hypothesis": row["hypothesis"].replace(" ", " " * (at + 1), 1)}
        for number, row in enumerate(generated_rows())
        for at, form in enumerate(("sensible", "defiant"))
    ]
    defiant = {row["hypothesis"] for row in rows if row["form"] == "defiant"}
    label = {(row["premise"], row["hypothesis"]): row["label"] for row in rows}

    def recalls(prompt):
        if any(hypothesis in prompt for hypothesis in defiant):
            return "Answer: 0"
        return next(f"Answer: {v}" for (p, h), v in label.items() if p in prompt and h in prompt)

    with LoopbackServer(recalls) as server:
        stories = write_lines(tmp_path / "stories.jsonl", rows)
        run = evaluate(stories, tmp_path / "run", strategy="zero-shot", **served(server))
    forms = run["zero-shot"].corrected.by_form
    assert (forms["sensible"].f1, forms["defiant"].f1) == (1, 0)
    gaps = section(str(report(run)), "Gaps between the forms")
    assert "sensible − defiant  +1.000  +0.333" in gaps
    assert "</svg> defiant</span>" in report(run).render("html")


def test_the_command_prints_tables_and_keeps_its_page_in_the_folder(runs):
    (runs / "hostile" / "report.html").write_text("an older page")
    done = pcsubq("report", runs / "hostile")
    assert done.returncode == 0
    assert "Scores against the corrected labels" in done.stdout
    assert "[red]" in done.stdout
    assert "\x1b" not in done.stdout
    assert "<svg" in (runs / "hostile" / "report.html").read_text(encoding="utf-8")


def test_the_command_prints_a_format_alone(runs, tmp_path):
    done = pcsubq("report", runs / "first", runs / "second", "--format", "csv", cwd=tmp_path)
    assert len(list(csv.DictReader(io.StringIO(done.stdout)))) == 4
    assert not list(tmp_path.iterdir())


def test_no_other_file_is_overwritten_without_force(runs, tmp_path):
    for mine in (tmp_path / "report.csv", runs / "second" / "notes.csv"):
        mine.write_text("mine")
        with pytest.raises(InputError, match="force=True"):
            report(runs / "second", out=[tmp_path / "new.md", mine])
        assert (mine.read_text(), (tmp_path / "new.md").exists()) == ("mine", False)
        report(runs / "second", out=mine, force=True)
        assert mine.read_text().startswith("run,strategy")
    with pytest.raises(InputError, match="must end in"):
        report(runs / "second", out=runs / "second" / "results.jsonl", force=True)


def test_a_folder_that_is_no_run_is_refused(tmp_path):
    done = pcsubq("report", tmp_path)
    assert done.returncode == 2
    assert "not a run folder" in done.stderr


def test_a_run_with_nothing_answered_has_a_report(tmp_path):
    with LoopbackServer(flawless_reply) as server:
        run = evaluate("sample", tmp_path / "run", max_calls=1, **served(server))
    for format in ("html", "markdown", "latex"):
        assert "This run is partial" in report(run).render(format)


def test_the_advice_on_a_spent_budget_finishes_the_run(tmp_path):
    with LoopbackServer(flawless_reply) as server:
        options = served(server) | {"strategy": "zero-shot", "limit": 6}
        text = str(report(evaluate("sample", tmp_path / "run", max_calls=4, **options)))
        assert "run eval again, with a higher budget if it had one. Calls so far: 4." in text
        assert evaluate("sample", tmp_path / "run", max_calls=6, **options).complete
