import io
import json
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import pcsubq
from benchmarks.discover_tables import simulate, write_sample
from pcsubq import Claim, InputError, Relation, ask, discover
from pcsubq.api.discover import preview
from tests.support.shared import shared_file
from tests.tables.support import data_of, linear

Y = linear("AC BC CD", seed=1)  # C causes D, even if there are hidden causes


def causes(answer):
    relations = (each for pair in answer.to_dict()["pairs"] for each in pair["relations"])
    return {r["a"] + r["b"]: r["verdict"] for r in relations if r["relation"] == "cause"}


def test_a_cause_is_shown_by_the_tests_that_carry_it():
    answer = discover(Y, "Does C cause D?")
    data = json.loads(json.dumps(answer.to_dict()))
    assert isinstance(answer, pcsubq.Answer)
    assert (data["verdict"], data["basis"], answer.support >= 0.8) == ("always", "data", True)
    found = {(*sorted(t["x"] + t["y"]), *t["given"]): t["independent"] for t in data["tests"]}
    assert (found["A", "B"], found["A", "B", "C"], found["C", "D"]) == (True, False, False)
    assert found.get(("A", "D", "C")) or found.get(("B", "D", "C"))
    assert len(data["tests"]) <= 6


def test_the_answer_has_all_that_ask_gives():
    ours, theirs = discover(Y).to_dict(), ask("A causes B.").to_dict()
    assert ours.keys() >= theirs.keys()
    assert ours["reading"].keys() >= theirs["reading"].keys()
    assert ours["graph"].keys() >= theirs["graph"].keys()
    assert ours["pairs"][0]["relations"][0].keys() > theirs["pairs"][0]["relations"][0].keys()
    assert ours["graph"]["directed"] == [["C", "D"]]


def test_hidden_causes_are_allowed_unless_ruled_out():
    answer = discover(Y, "Does A cause C?").to_dict()
    assert (answer["verdict"], answer["basis"]) == ("sometimes", "graphs_disagree")
    assert answer["verdict_without_hidden_causes"] == "always"
    assert ["A", "C"] not in answer["evidence"]["fails_in"]["directed"]
    assert discover(Y, "Does A cause C?", hidden_causes=False).verdict == "always"
    assert discover(
        Y, "Does A cause C?", "A comes before B. There are no hidden confounders."
    ).label


def test_too_few_rows_are_never_independence():
    for seed in range(5):
        answer = discover(linear("", 30, seed, extra="ABC"))
        assert set(causes(answer).values()) == {"sometimes"}
    answer = discover(linear("", 30, extra="AB"), "Does A cause B?")
    assert answer.to_dict()["basis"] == "too_few_rows"
    assert "too few" in answer.summary
    assert discover(linear("", 1000, extra="AB"), "Does A cause B?").verdict == "never"


@pytest.mark.parametrize("effect", ["U", "spread", "codes"])
def test_an_effect_with_no_correlation_is_not_denied(effect):
    rng = np.random.default_rng(0)
    x, noise = rng.normal(size=(2, 1000))
    if effect == "codes":
        x = rng.integers(1, 4, 1000)
    y = {"U": x**2 + noise, "spread": np.exp(0.4 * x) * noise, "codes": (x == 2) + noise}[effect]
    assert abs(np.corrcoef(x, y)[0, 1]) < 0.12
    assert set(causes(discover({"X": x, "Y": y})).values()) == {"sometimes"}


def test_neither_the_order_of_columns_nor_a_second_run_changes_it():
    columns = simulate("categories", 300, 1000, 6).columns
    first = discover(columns).to_dict()
    assert discover(dict(reversed(columns.items()))).to_dict() == first
    assert discover(columns, seed=1).to_dict() != first


@pytest.mark.parametrize(
    ("know", "question", "verdict"),
    [
        ("A was randomly assigned.", "Does A cause C?", "always"),
        ("A comes before B.", "Does A cause B?", "sometimes"),
        ("A comes before B.", "Does B cause A?", "never"),
        ("a causes b.", "Does B cause C?", "always"),
        ("A does not cause B. B does not cause A.", "Do A and B have a common cause?", "always"),
        ("A does not directly cause B.", "Does B cause A?", "sometimes"),
        ("A comes before B. A causes B.", "Does B mediate the effect of A on C?", "always"),
        ("B mediates the effect of A on C.", "Does C cause B?", "never"),
        ("/knowledge\naddtemporal\n1 A\n2 B\n3 C\n", "Does B cause C?", "always"),
        ("A causes U. U causes B. U is unobserved.", "Does A cause C?", "always"),
    ],
)
def test_knowledge_settles_what_it_should(know, question, verdict):
    answer = discover(linear("AB BC"), question, know)
    assert (answer.verdict, answer.to_dict()["rejected_knowledge"]) == (verdict, [])


def test_knowledge_may_use_names_that_only_the_table_explains():
    table = dict(zip(["V-1", "START YEAR", "x (kg)", "d.2"], Y.values(), strict=True))
    assert discover(table, "Does V-1 cause d.2?", "V-1 causes x (kg).").verdict == "always"


def test_a_column_that_is_called_unobserved_is_not_used():
    assert discover(Y, know="A causes C. A is unobserved.").data.names == ("B", "C", "D")


def test_a_forbidden_arrow_leaves_the_edge():
    answer = discover(linear("AB"), None, "A does not directly cause B.", hidden_causes=False)
    assert answer.graph.directed == (("B", "A"),)


@pytest.mark.parametrize("claim", ["D causes C.", "A causes B.", "C does not cause D."])
def test_knowledge_that_the_data_reject_is_kept_and_named(claim):
    answer = discover(Y, claim, f"A comes before D. {claim}")
    assert (answer.verdict, answer.to_dict()["basis"]) == ("always", "knowledge")
    assert [each["sentences"] for each in answer.to_dict()["rejected_knowledge"]] == [[claim]]
    assert "strongly reject" in str(answer)


def test_knowledge_comes_from_a_file_or_as_data(tmp_path):
    (path := tmp_path / "know.txt").write_text("A causes C.", encoding="utf-8")
    for know in path, str(path), {"knowledge": [{"relation": "cause", "a": "A", "b": "C"}]}:
        assert discover(Y, "Does A cause D?", know).verdict == "always"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"know": "A causes Z."}, "names Z, which is not a column"),
        ({"know": "tiers.txt"}, "no file tiers.txt"),
        ({"know": "A causes B. B causes A."}, "B causes A"),
        ({"columns": "A,Q"}, "names Q"),
        ({"kinds": "A"}, "NAME=KIND"),
        ({"hypothesis": "Does A cause D?", "without": "D"}, "D, which is left out"),
        ({"columns": "A"}, "takes two columns"),
        ({"seed": -1}, "seed"),
    ],
)
def test_a_bad_request_names_its_fault(options, message):
    with pytest.raises(InputError, match=message):
        discover(Y, **options)


@pytest.mark.parametrize("hidden_causes", [True, False])
@pytest.mark.parametrize("rows", [60, 250, 2000])
def test_its_premise_is_consistent_and_settles_nothing_more(rows, hidden_causes):
    answer = discover(linear("AC BC CD uD uE", rows), hidden_causes=hidden_causes)
    firm, best = answer.premise(), answer.premise(best_fit=True)
    settled = 0
    for a, b in permutations("ABCDE", 2):
        verdict = ask(firm, Claim(Relation.CAUSE, a, b)).verdict
        assert verdict in ("sometimes", causes(answer)[a + b])
        assert causes(answer)[a + b] in (
            "sometimes",
            ask(best, Claim(Relation.CAUSE, a, b)).verdict,
        )
        settled += verdict != "sometimes"
    assert settled >= 8 or rows < 2000


def whole(arrows):
    return "dag { " + "; ".join(f"{a} -> {b}" for a, b in arrows.split()) + " }"


def test_a_whole_graph_is_checked():
    right = discover(Y, "Does A cause D?", whole("AC BC CD")).to_dict()
    assert (right["verdict"], right["graph_check"]["rejected"]) == ("always", [])
    assert len(right["graph_check"]["kept"]) == 3

    wrong = discover(Y, know=whole("AC CB AD"))
    rejected = wrong.to_dict()["graph_check"]["rejected"]
    assert [(each["x"], each["y"]) for each in rejected] == [("C", "D"), ("B", "D"), ("A", "B")]
    assert str(wrong).startswith("The data reject 3 of the 3 independences")


@pytest.mark.parametrize(
    ("graph", "rejected"),
    [
        ("dag { a -> c; b -> c; U -> c; U -> d; U [latent] }", 2),
        ("pag { A @-> C; B @-> C; C -> D }", 0),
        ("pdag { A -- C; B -- C; C -- D }", 1),
    ],
)
def test_graphs_of_each_kind_are_checked(graph, rejected):
    assert len(discover(Y, know=graph).graph_check.rejected) == rejected


def test_a_right_graph_is_seldom_rejected():
    checks = [discover(linear("AB AC BD CD", 300, s), know=whole("AB AC BD CD")) for s in range(40)]
    assert sum(bool(each.graph_check.rejected) for each in checks) <= 4


def test_a_matrix_gives_the_verdict_of_its_rows():
    answer = discover(pd.DataFrame(Y).corr(), "Does C cause D?", rows=1000)
    assert answer.verdict == "always"
    assert "straight lines only" in str(answer)


def test_names_stay_text_in_a_notebook():
    page = discover({"<script>" if name == "A" else name: v for name, v in Y.items()})._repr_html_()
    assert ("<svg" in page, "1,000 rows" in page, "<script>" in page) == (True, True, False)


def test_the_shipped_table_is_the_one_that_is_described(tmp_path):
    write_sample(tmp_path / "sample.csv")
    shipped = Path(pcsubq.__file__).parent / "tables" / "sample.csv"
    assert shipped.read_text() == (tmp_path / "sample.csv").read_text()


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("auto-mpg.data.mixed.max.3.categories.txt", 392),
        ("cites.cov.txt", 164),
        ("college-plans.discrete.txt", 10_318),
    ],
)
def test_real_tables_get_an_answer(name, rows):
    answer = discover(shared_file(f"tables/{name}")).to_dict()
    assert answer["table"]["rows_used"] == rows
    assert any(edge["support"] == 1 for edge in answer["graph"]["marks"])


def test_real_gaps_and_collinear_columns_are_named():
    crx = data_of(shared_file("tables/crx.data.mixed.maximum.14.txt"))
    assert (crx.rows, "A5" in crx.names) == (653, False)
    building = data_of(shared_file("tables/residential-building.continuous.txt"))
    assert sum("determined" in column.remark for column in building.columns) >= 109 - 77


def test_a_real_table_that_is_too_short_says_so():
    with pytest.raises(InputError, match="10 of its 41 rows are complete"):
        discover(shared_file("tables/cystic-fibrosis-20180726-simplified.continuous.txt"))


@pytest.mark.parametrize("name", ["t.csv", "t.parquet", "t.xlsx"])
def test_a_file_in_memory_is_read_as_on_disk(name, tmp_path):
    frame, path = pd.DataFrame(Y), tmp_path / name
    write = {".csv": frame.to_csv, ".parquet": frame.to_parquet, ".xlsx": frame.to_excel}
    write[path.suffix](path)
    upload = io.BytesIO(path.read_bytes())
    upload.name = name
    answer = discover(upload).to_dict()
    assert answer == discover(path).to_dict()
    assert preview(upload) == answer["table"] | {"notes": [], "error": None}


def test_a_preview_names_the_columns_of_a_table_that_is_too_short():
    seen = preview(linear("AB CD", 8))
    assert [column["name"] for column in seen["columns"]] == list("ABCD")
    assert "too few" in seen["error"]


def test_progress_goes_to_a_function():
    calls = []
    discover(Y, progress=lambda *call: calls.append(call))
    assert calls[:41] == [("Searching resamples", done, 40) for done in range(41)]
    assert calls[-1][1] == calls[-1][2]


def test_the_best_fit_says_what_it_is_to_whoever_asks_it():
    notes = ask(discover(Y).premise(best_fit=True), "Does C cause D?").to_dict()["notes"]
    assert any("single best fit" in note for note in notes)


def test_pooled_batches_are_pointed_out_but_a_sorted_table_is_not():
    shifts = np.random.default_rng(0).normal(size=(4, 10)).repeat(100, axis=1)
    pooled = {name: Y[name] + shift for name, shift in zip(Y, shifts, strict=True)}
    assert "Neighbouring rows are alike" in preview(pooled)["notes"][0]
    assert preview(pd.DataFrame(Y).sort_values("C"))["notes"] == []


@pytest.mark.parametrize(
    ("table", "why"),
    [
        (linear("", extra="ABC"), "no dependence"),
        (linear("AB", 30, extra="CDE"), "too few"),
        (linear("AB AC BC"), "3 of the 3 pairs show none"),
    ],
)
def test_it_says_why_no_cause_is_settled(table, why):
    assert why in " ".join(str(discover(table)).split())


@pytest.mark.parametrize("know", ["exercise was randomly assigned.", "dag { salt -> sleep }"])
def test_a_further_question_gets_the_answer_that_a_new_search_would(know):
    question = "Does salt cause sleep?"
    further = discover("sample", know=know).ask(question)
    assert further.to_dict() == discover("sample", question, know).to_dict()


@pytest.mark.parametrize("rows", [2000, 30_000])
def test_an_edge_that_one_batch_makes_is_not_firm(rows):
    table = linear("", rows, extra="ABCDE")
    batch = np.arange(rows) * 20 // rows
    table |= {name: table[name] + 4 * (batch == 7) for name in "AB"}
    table |= {name: table[name] + 3 * (batch == ord(name) % 20 + 5) for name in "CDE"}
    shuffled = pd.DataFrame(table).sample(frac=1, random_state=0)
    assert discover(shuffled).exact.edge_support("A", "B") == 1
    assert discover(table).exact.edge_support("A", "B") == pytest.approx(0.5, abs=0.1)


def test_a_cause_that_knowledge_points_shows_the_independence_that_it_rests_on():
    answer = discover("sample", "Does salt cause blood pressure?", know="Region precedes salt.")
    shown = [(t["x"], t["y"], t["given"]) for t in answer.to_dict()["tests"] if t["independent"]]
    assert any({x, y} == {"region", "blood_pressure"} and "salt" in given for x, y, given in shown)


def test_no_cause_is_taken_from_pooled_batches():
    shifts = np.random.default_rng(0).normal(size=(3, 10)).repeat(100, axis=1)
    pooled = Y | dict(
        zip("EFG", shifts + np.random.default_rng(1).normal(size=shifts.shape), strict=True)
    )
    answer = discover(pooled, "Does C cause D?")
    assert (answer.verdict, answer.to_dict()["basis"]) == ("sometimes", "failed_check")
    assert pcsubq.ask(answer.premise(), "Does C cause D?").verdict == "sometimes"
    shuffled = pd.DataFrame(pooled).sample(frac=1, random_state=0)
    assert discover(shuffled, "Does C cause D?").verdict == "always"
