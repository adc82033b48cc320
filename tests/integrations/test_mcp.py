import asyncio
import os

import pytest

from tests.support.command import PCSUBQ

mcp = pytest.importorskip("mcp", reason="needs the mcp extra")

TEXT = "A correlates with C. B correlates with C. A is independent of B."
DOUBTFUL = "Premise: Rain was measured before mud. Rain and fog form a feedback loop."
STATEMENTS = {
    "variables": ["A", "B", "C"],
    "statements": [{"x": "A", "y": "C", "given": ["B"], "independent": True}],
    "knowledge": [{"relation": "direct_cause", "a": "A", "b": "B"}],
}
CONFOUNDED = "dag { C -> A -> B <- C }"
CALLS = {
    "text": (
        "check_hypothesis",
        {"premise": TEXT, "hypothesis": "Does A cause C?", "hidden_causes": False},
    ),
    "hidden": ("check_hypothesis", {"premise": TEXT, "hypothesis": "Does A cause C?"}),
    "structured": (
        "check_hypothesis",
        {
            "premise": STATEMENTS,
            "hypothesis": {"relation": "mediated", "a": "A", "b": "C"},
            "closed": True,
            "hidden_causes": False,
        },
    ),
    "graph": ("find_graph", {"premise": TEXT, "hidden_causes": False}),
    "unreadable": ("find_graph", {"premise": "A sort of tracks B, some of the time, maybe."}),
    "doubts": ("find_graph", {"premise": DOUBTFUL}),
    "unknown name": (
        "check_hypothesis",
        {"premise": STATEMENTS, "hypothesis": {"relation": "cause", "a": "A", "b": "Q"}},
    ),
    "unknown relation": (
        "check_hypothesis",
        {"premise": TEXT, "hypothesis": {"relation": "boosts", "a": "A", "b": "C"}},
    ),
    "large": (
        "check_hypothesis",
        {
            "premise": {"variables": [f"X{number}" for number in range(101)]},
            "hypothesis": {"relation": "cause", "a": "X0", "b": "X1"},
            "closed": True,
            "hidden_causes": False,
        },
    ),
    "adjust": ("find_adjustment_sets", {"premise": CONFOUNDED, "exposure": "A", "outcome": "B"}),
    "enough": (
        "find_adjustment_sets",
        {"premise": CONFOUNDED, "exposure": "A", "outcome": "B", "candidate": []},
    ),
    "settle": (
        "what_would_settle",
        {"premise": "A correlates with B. B correlates with C.", "hypothesis": "A causes C."},
    ),
    "implied": ("list_independences", {"premise": "dag { A -> B -> C }"}),
    "independent": (
        "check_hypothesis",
        {"premise": CONFOUNDED, "hypothesis": {"x": "A", "y": "B", "independent": True}},
    ),
    "clash": ("find_graph", {"premise": "A correlates with B. A is independent of B."}),
}


@pytest.fixture(scope="module")
def results():
    async def talk():
        command = mcp.StdioServerParameters(
            command=PCSUBQ[0], args=[*PCSUBQ[1:], "mcp"], env=dict(os.environ)
        )
        async with mcp.Client(command) as client:
            found = {name: await client.call_tool(*call) for name, call in CALLS.items()}
            return found | {"tools": (await client.list_tools()).tools}

    return asyncio.run(talk())


def test_the_tools_describe_themselves(results):
    tools = {tool.name: tool for tool in results["tools"]}
    assert set(tools) == {name for name, _ in CALLS.values()}
    assert "common_effect" in str(tools["check_hypothesis"].input_schema)


@pytest.mark.parametrize("call", ["text", "structured"])
def test_verdicts(results, call):
    assert results[call].structured_content["verdict"] == "always"


def test_hidden_causes_are_allowed_by_default(results):
    answer = results["hidden"].structured_content
    assert (answer["verdict"], answer["verdict_without_hidden_causes"]) == ("sometimes", "always")
    marks = [(edge["a"], edge["at_a"], edge["at_b"]) for edge in answer["graph"]["marks"]]
    assert marks == [("A", "circle", "arrow"), ("B", "circle", "arrow")]


def test_an_error_is_structured_too(results):
    error = results["clash"].structured_content["error"]
    assert error["kind"] == "contradiction"
    assert [sentence["span"] for sentence in error["sentences"]] == [[0, 20], [21, 43]]


def test_every_doubt_is_data(results):
    order, loop = results["doubts"].structured_content["error"]["doubts"]
    assert DOUBTFUL[slice(*order["span"])] == "Rain was measured before mud."
    assert order["rewrites"][0] == "Rain comes before mud."
    assert (loop["cause"], loop["may_leave_out"]) == ("lost_assumption", False)


def test_the_graph(results):
    assert results["graph"].structured_content["graph"]["directed"] == [["A", "C"], ["B", "C"]]


@pytest.mark.parametrize(
    ("call", "help_given"),
    [
        ("unreadable", "structured object"),
        ("doubts", "Rain comes before mud."),
        ("doubts", 'Do not leave out: "Rain and fog'),
        ("unknown name", "A, B, C"),
        ("unknown relation", "direct_cause"),
        ("clash", '"A is independent of B."'),
    ],
)
def test_an_error_lets_a_model_correct_its_call(results, call, help_given):
    assert results[call].is_error
    assert help_given in results[call].content[0].text


def test_a_large_answer_leaves_out_its_example_graphs(results):
    large = results["large"].structured_content
    assert (large["verdict"], large["evidence"]) == ("sometimes", None)
    assert "left out" in large["notes"][-1]


def test_the_next_questions(results):
    answers = {
        name: result.structured_content for name, result in results.items() if name != "tools"
    }
    assert answers["adjust"]["adjustment_sets"] == [["C"]]
    assert answers["enough"]["adjustment"]["flaws"][0]["path"] == ["A", "C", "B"]
    assert answers["settle"]["would_settle"][0]["outcomes"][0] == {
        "sentence": "A is independent of C.",
        "verdict": "never",
    }
    assert answers["implied"]["independences"][0]["given"] == ["B"]
    assert answers["independent"]["verdict"] == "never"
    assert len(answers["clash"]["error"]["ways_out"]) == 2
