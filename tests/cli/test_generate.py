import os

import pytest

from tests.support.command import pcsubq


@pytest.mark.parametrize(("kind", "lines"), [(("--variables", 7), 12), (("--stories",), 36)])
def test_a_seed_gives_one_file_in_any_process(tmp_path, kind, lines):
    for name in "12":
        arguments = ("--out", tmp_path / name, "--count", 12, "--seed", 3, *kind)
        result = pcsubq("generate", *arguments, env=os.environ | {"PYTHONHASHSEED": name})
        assert (result.returncode, result.stdout) == (0, "")
        assert f"Wrote {lines} problems" in result.stderr
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()
    assert (tmp_path / "1").read_bytes().count(b"\n") == lines


def test_an_existing_file_takes_force(tmp_path):
    (tmp_path / "a.jsonl").write_text("mine")
    result = pcsubq("generate", "--out", tmp_path / "a.jsonl")
    assert (result.returncode, (tmp_path / "a.jsonl").read_text()) == (2, "mine")
    assert "--force" in result.stderr
