import json
import os
import subprocess
import time

import pytest

from tests.strategies.helpers import premise_text
from tests.support.command import PCSUBQ, pcsubq
from tests.support.flawless import flawless_reply, last_question
from tests.support.server import LoopbackServer, Response

COLLIDER = premise_text("AC BC")
ASKED = "A directly causes C."
FOREIGN = "Regen und Wind sind unabhängig."


def ask(*arguments, **options):
    done = pcsubq("ask", *arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def ask_json(*arguments, **options):
    return json.loads(ask(*arguments, "--json", **options))


def served(server):
    return "--model", "server/m", "--base-url", server.url


def test_the_verdict_comes_first_and_the_page_fits_a_pipe():
    printed = ask(premise_text("AC BC CD DE BF"), "A causes E.", "--steps")
    assert printed.startswith("Yes: A causes E.")
    places = [printed.index(part) for part in ("Hypothesis, as read", "\nGraph\n", "\nStep 1.")]
    assert places == sorted(places)
    assert max(map(len, printed.splitlines())) <= 80
    assert "\x1b" not in printed


def test_json_has_the_documented_fields():
    answer = ask_json(COLLIDER, ASKED)
    assert (answer["verdict"], answer["label"]) == ("always", 1)
    assert answer["graph"]["directed"] == [["A", "C"], ["B", "C"]]
    assert answer["graph"]["undirected"] == answer["graph"]["possible"] == []
    assert answer["model_label"] is answer["model_verdict"] is None
    assert {"number", "reasoning", "answer", "follows", "correct"} <= answer["steps"][0].keys()


def test_with_no_hypothesis_every_pair_is_summed_up():
    assert "A and B: neither causes the other; they have a common effect." in ask(COLLIDER)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_and_standard_input_read_as_arguments_do(tmp_path, encoding):
    both = f"Premise: {COLLIDER}\r\n\r\nHypothesis: {ASKED}\r\n"
    (tmp_path / "both.txt").write_bytes(both.encode(encoding))
    (tmp_path / "premise.txt").write_bytes(COLLIDER.encode(encoding))
    expected = ask_json(COLLIDER, ASKED)
    assert ask_json("-f", tmp_path / "premise.txt", ASKED) == expected
    assert ask_json("-", ASKED, stdin=COLLIDER) == expected
    for statement in expected["reading"]["statements"]:
        statement["span"] = [place + len("Premise: ") for place in statement["span"]]
    assert ask_json("-f", tmp_path / "both.txt") == expected
    assert ask_json(stdin=both) == expected


def test_a_premise_may_begin_with_a_bullet():
    assert ask_json("- A causes B\n- B causes C", "Does A cause C?")["verdict"] == "always"


def test_statements_as_json():
    premise = {
        "statements": [{"x": "p", "y": "q", "independent": True}],
        "knowledge": [{"relation": "cause", "a": "p", "b": "r"}],
        "hypothesis": {"relation": "cause", "a": "r", "b": "q"},
    }
    assert ask_json(json.dumps(premise))["verdict"] == "never"


def test_closed_and_open_override_the_text():
    facts = "A is independent of B. A correlates with C. No hidden confounders."
    answer = ask_json(facts, "B causes C.")
    assert answer["verdict"] == "sometimes"
    assert any("--closed" in note and "then yes" in note for note in answer["notes"])
    assert ask_json(facts, "B causes C.", "--closed")["verdict"] == "always"
    chain = premise_text("AB BC CD")
    assert not ask_json(chain, "--open")["reading"]["closed"]


def test_graph_files_are_written_but_never_over_a_file(tmp_path):
    files = [tmp_path / f"graph.{suffix}" for suffix in ("svg", "png", "dot", "mmd", "dagitty")]
    options = [part for file in files for part in ("--graph", file)]
    ask(COLLIDER, *options)
    assert all(file.stat().st_size for file in files)
    files[0].write_text("mine")
    assert "--force" in pcsubq("ask", COLLIDER, *options).stderr
    assert files[0].read_text() == "mine"
    ask(COLLIDER, *options[:2], "--force")
    assert "<svg" in files[0].read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([""], "empty"),
        ([COLLIDER, " "], "empty"),
        ([COLLIDER, "A causes Q."], "Q"),
        ([FOREIGN], FOREIGN),
        (["A correlates with B. A is independent of B."], '"A is independent of B."'),
        ([f"{COLLIDER} Hypothesis: {ASKED}", ASKED], "two hypotheses"),
        (['{"statements": [}'], "JSON"),
        (["-f", "no-such-file.txt"], "no-such-file.txt"),
        ([__file__], "-f"),
        ([COLLIDER, "--graph", "graph.gif"], ".svg"),
        ([COLLIDER, ASKED, "--strategy", "pc-subq"], "--model"),
        ([COLLIDER, ASKED, "--strategy", "best"], "pc-subq-plus"),
        ([COLLIDER, ASKED, "--common-sense"], "--model"),
        ([COLLIDER, ASKED, "--model", "gpt"], "PROVIDER/NAME"),
    ],
)
def test_bad_input_is_named_and_gets_no_verdict(arguments, cause):
    done = pcsubq("ask", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_with_json_an_error_is_json():
    text = "A correlates with B. C correlates with A. A is independent of B."
    done = pcsubq("ask", text, "--json")
    error = json.loads(done.stdout)["error"]
    assert (done.returncode, error["kind"]) == (2, "contradiction")
    assert [each["span"] for each in error["sentences"]] == [[0, 20], [42, 64]]
    assert (
        "--nothing" in json.loads(pcsubq("ask", "--json", "--nothing").stdout)["error"]["message"]
    )


def test_json_past_the_size_limit_is_not_called_invalid():
    done = pcsubq("ask", stdin=json.dumps({"variables": ["A", "B" * 20_000_000]}))
    assert "past the limit of 20,000,000 characters" in done.stderr


def test_the_graph_is_saved_though_nobody_reads_the_output(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*PCSUBQ, "ask", COLLIDER, "--graph", tmp_path / "g.dot"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert '"A" -> "C"' in (tmp_path / "g.dot").read_text()
    assert b"Traceback" not in done.stderr


def test_output_is_utf8_in_any_locale():
    assert "café" in ask("café causes tea.", env=os.environ | {"PYTHONIOENCODING": "cp1252"})


def test_a_file_in_another_encoding_is_refused(tmp_path):
    (tmp_path / "wide.txt").write_text(COLLIDER, encoding="utf-16")
    done = pcsubq("ask", "-f", tmp_path / "wide.txt")
    assert done.returncode == 2
    assert "UTF-8" in done.stderr


def test_a_slip_is_shown_beside_the_exact_verdict():
    def slipping(prompt):
        if "Which arrows do they give" in last_question(prompt):
            return "\x1b[2J\x1b]0;title\x07\nAnswer: C -> A, B -> C"
        return flawless_reply(prompt)

    with LoopbackServer(slipping) as server:
        printed = ask(COLLIDER, ASKED, *served(server))
        answer = ask_json(COLLIDER, ASKED, *served(server))
    assert printed.startswith("Yes: A directly causes C.")
    assert "Step 5. Orient the v-structures: WRONG" in printed
    assert "Missing (going by its input): A -> C" in printed
    assert "The model concludes: need not be true (0). The exact verdict is always (1)." in printed
    assert "\x1b" not in printed
    assert (answer["label"], answer["model_label"]) == (1, 0)
    assert [step["follows"] for step in answer["steps"]] == [True] * 4 + [False] + [True] * 3


def test_steps_appear_as_they_finish():
    def stalls_at_step_two(prompt):
        return Response(flawless_reply(prompt), delay=60 * ("Edges so far" in prompt))

    with LoopbackServer(stalls_at_step_two) as server:
        command = [*PCSUBQ, "ask", COLLIDER, ASKED, *served(server)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            assert any(line.startswith("Step 1.") for line in process.stdout)
            time.sleep(0.1)
            assert process.poll() is None
            process.kill()


def test_a_failed_call_is_no_answer():
    with LoopbackServer(lambda _: Response(status=404, body={"error": "no model"})) as server:
        done = pcsubq("ask", COLLIDER, ASKED, *served(server))
    assert done.returncode == 3
    assert done.stdout.startswith("Yes: A directly causes C.")
    assert "concludes" not in done.stdout


def test_the_models_conclusion_never_stands_in_for_a_missing_verdict():
    with LoopbackServer(lambda _: "Answer: 1") as server:
        arguments = FOREIGN, "Regen macht Wind.", *served(server), "--strategy", "zero-shot"
        printed, answer = ask(*arguments), ask_json(*arguments)
    assert printed.startswith("There is no exact verdict.")
    assert answer["verdict"] is answer["label"] is answer["graph"] is None
    assert answer["model_label"] == 1


def test_a_statement_that_tool_cannot_use_is_the_texts_fault():
    text = "Regen macht Schlamm, aber nur im Sommer."
    reply = json.dumps({"variables": ["Regen", "Schlamm"], "statements": [], "obstacles": [text]})
    with LoopbackServer(lambda _: reply) as server:
        arguments = "ask", text, "Macht Regen Schlamm?", *served(server), "--strategy", "tool"
        done, as_json = pcsubq(*arguments), pcsubq(*arguments, "--json")
    assert (done.returncode, as_json.returncode) == (2, 2)
    assert f'can\'t be used: "{text}"' in done.stderr
    assert text in json.loads(as_json.stdout)["error"]["message"]


def test_pcs_steps_are_graded_without_hidden_causes_and_the_answer_says_so():
    with LoopbackServer(flawless_reply) as server:
        answer = ask_json(COLLIDER, ASKED, "--hidden-causes", *served(server))
        printed = " ".join(ask(COLLIDER, ASKED, "--hidden-causes", *served(server)).split())
    assert (answer["verdict"], answer["model_label"]) == ("sometimes", 1)
    assert all(step["correct"] for step in answer["steps"])
    assert "graded as if the premise ruled out hidden causes" in printed
    assert "Without hidden causes, as PC assumes, it is always (1)." in printed


def test_an_exact_answer_loads_nothing_heavy():
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    imports = pcsubq("ask", COLLIDER, ASKED, "--steps", env=environment).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "pcsubq.causal.engine.analysis" in loaded
    assert not loaded & {
        "clingo",
        "numpy",
        "networkx",
        "openai",
        "pydantic",
        "asyncio",
        "jinja2",
        "torch",
        "pcsubq.chains.chain",
    }


@pytest.mark.real_model
def test_a_real_model_goes_through_the_whole_chain():
    model = "--model", "hf/HuggingFaceTB/SmolLM2-135M-Instruct"
    # Teacher-forced, so that a reply that runs away can't end the chain early.
    options = "--teacher-forcing", "--max-reply-tokens", 120, "--shots", 1
    answer = ask_json(COLLIDER, ASKED, *model, *options, timeout=400)
    steps = answer["steps"]
    assert [step["number"] for step in steps] == list(range(1, 9))
    assert all(step["reasoning"] or step["answer"] for step in steps)
    assert all(isinstance(step["correct"], bool) for step in steps if step["status"] == "answered")
    assert sum(step["status"] == "answered" for step in steps) >= 4
    assert answer["verdict"] == "always"
