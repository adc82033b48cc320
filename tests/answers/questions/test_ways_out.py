import pytest

from pcsubq import InputError, ask

STUDIES = "Coffee is linked to cancer (p = 0.01). Coffee is independent of cancer (p = 0.3). "


def clash(*question, **options):
    with pytest.raises(InputError) as caught:
        ask(*question, **options)
    assert caught.value.to_dict()["kind"] == "contradiction"
    return caught.value


@pytest.mark.parametrize(
    ("premise", "question", "verdicts", "shared"),
    [
        (
            STUDIES + "Coffee was randomised.",
            "Does coffee cause cancer?",
            ["never", "always"],
            None,
        ),
        (STUDIES + "Cancer precedes coffee.", "Does coffee cause cancer?", ["never"] * 2, "never"),
        (STUDIES, "Is coffee independent of cancer?", ["always", "never"], None),
        (STUDIES, None, [None] * 2, None),
        (STUDIES, "Might it, who knows?", [None] * 2, None),
        (STUDIES, "What independences does this imply?", [None] * 2, None),
        ("dag { A -> B -> C }\nA is independent of C.", "A causes C.", ["always"], "always"),
    ],
)
def test_each_way_out_has_its_spans_and_its_verdict(premise, question, verdicts, shared):
    error = clash(premise, question)
    data = error.to_dict()
    assert [way["verdict"] for way in data["ways_out"]] == verdicts
    assert (data["ways_out_complete"], data["verdict_on_every_way_out"]) == (True, shared)
    assert ("same answer" in str(error)) == (shared is not None and len(verdicts) > 1)
    for way in data["ways_out"]:
        [sentence] = way["drop"]
        start, end = sentence["span"]
        assert premise[start:end] == sentence["text"]
        mended = premise[:start] + premise[end:]
        assert ask(mended, question if way["verdict"] else None).verdict == way["verdict"]


def test_figures_that_came_as_data_are_shown():
    studies = [
        {"x": "A", "y": "B", "independent": found, "source": source, "figures": figures}
        for found, source, figures in [
            (True, "Small study", "p = 0.3"),
            (False, "Trial", "n = 900"),
        ]
    ]
    error = clash({"statements": studies}, {"relation": "cause", "a": "A", "b": "B"})
    assert '1. Drop "Small study" (p = 0.3)\n     Not settled' in str(error)
    assert error.to_dict()["ways_out"][1]["drop"][0]["figures"] == "n = 900"


def test_a_shared_verdict_is_claimed_only_if_all_the_ways_were_found():
    pairs = " ".join(f"A correlates with {name}. A is independent of {name}." for name in "BCDE")
    error = clash(f"{pairs} F causes G.", "F causes G.")
    assert {way.verdict for way in error.ways_out} == {"always"}
    assert (error.ways_out_complete, error.verdict_on_every_way_out) == (False, None)
    assert "same answer" not in str(error) and "at least" in str(error)


def test_a_whole_graph_is_kept():
    assert clash("dag { A -> B; A <-> B }", hidden_causes=False).ways_out == []
