import pytest

from pcsubq import Implications, Independence, ask
from pcsubq.language.writer import write_question


@pytest.mark.parametrize(
    ("premise", "question", "summary", "reason"),
    [
        (
            "dag { A -> T -> B }",
            "Are A and B independent given T?",
            "Yes: A and B are independent given T.",
            "With T held fixed, no path between A and B is open.",
        ),
        (
            "dag { A -> T <- B }",
            "Are A and B independent given T?",
            "No: A and B are dependent given T.",
            "opens the path A -> T <- B",
        ),
        (
            "CPDAG: A -- T, T -- B",
            "Is A correlated with B?",
            "Yes: A and B are dependent.",
            "is open",
        ),
        (
            "A causes T. T causes B.",
            {"x": "A", "y": "B", "given": ["T"], "independent": True},
            "Not settled: A and B may or may not be independent given T.",
            "It fails in",
        ),
        (
            "A correlates with B. A does not cause B. B does not cause A.",
            "Is there a hidden common cause of A and B?",
            "Yes: A and B have a hidden common cause.",
            "enough to force it",
        ),
        (
            "dag { C -> A; C <-> B }",
            {"kind": "link", "a": "A", "b": "B"},
            "No: no unnamed variable directly causes both A and B. They do have some other common",
            "no other edges",
        ),
        (
            "CPDAG: A -- B, B -- C",
            "A <-> C",
            "No: no unnamed variable",
            "Hidden common causes are ruled out.",
        ),
    ],
)
def test_a_verdict_with_its_reason(premise, question, summary, reason):
    answer = ask(premise, question)
    assert answer.summary.startswith(summary)
    assert reason in "\n".join(answer.explanation)
    assert answer.to_dict()["verdict"] == answer.verdict
    assert summary[:30] in str(answer) and summary[:30] in answer._repr_html_()


def test_the_other_reading_is_given_where_it_differs():
    answer = ask("A is independent of B given C. C comes before A. C comes before B.", "A ⫫ B")
    assert answer.verdict == answer.verdict_without_hidden_causes == "sometimes"
    answer = ask("Variables: A, B. A does not cause B. B does not cause A.", "A ⫫ B")
    assert (answer.verdict, answer.verdict_without_hidden_causes) == ("sometimes", "always")


def test_what_a_graph_implies_can_be_read_back_and_leaves_out_the_unobserved():
    graph = "dag { U [latent]; A -> B -> C; B <- U -> D; E -> C }"
    answer = ask(graph, write_question(Implications()))
    assert answer.independences[0] == Independence("A", "D")
    assert all("U" not in each.names for each in answer.independences)
    for each in answer.to_dict()["independences"]:
        assert ask(graph, each["sentence"]).verdict == "always"
    assert "implies no independence" in str(ask("dag { A -> B }", {"kind": "implications"}))
