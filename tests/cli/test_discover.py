import json

import pandas as pd

from tests.support.command import pcsubq
from tests.tables.support import linear


def test_from_a_table_to_a_picture_and_to_pcs_steps(tmp_path):
    pd.DataFrame(linear("AC BC CD", seed=1)).to_csv(table := tmp_path / "t.csv", index=False)
    premise, picture = tmp_path / "premise.txt", tmp_path / "graph.svg"
    files = ["--premise", premise, "--best-fit", "--graph", picture]
    result = pcsubq("discover", table, "Does A cause D?", "--no-hidden-causes", "--json", *files)
    assert json.loads(result.stdout)["verdict"] == "always"
    assert "single best fit" in result.stderr
    assert "<svg" in picture.read_text(encoding="utf-8")

    steps = pcsubq("ask", "-f", premise, "Does A cause D?", "--json")
    assert json.loads(steps.stdout)["verdict"] == "always"
    assert len(json.loads(steps.stdout)["steps"]) > 2

    again = pcsubq("discover", table, "--premise", table, "--force")
    assert (again.returncode, "never overwritten" in again.stderr) == (2, True)


def test_a_guess_is_shown_with_the_flag_that_changes_it():
    assert "--kind region=ordered" in " ".join(pcsubq("discover", "sample").stdout.split())
    changed = pcsubq("discover", "sample", "--kind", "region=ordered", "--columns", "region,salt")
    assert "ordered: region" in changed.stdout
    assert "exercise" not in changed.stdout


def test_it_shows_what_would_settle_a_question():
    asked = "discover", "sample", "Does salt cause blood pressure?"
    assert "--settle shows" in pcsubq(*asked).stdout
    assert "Change salt and watch blood_pressure" in pcsubq(*asked, "--settle").stdout
