import json
from collections import Counter

import networkx as nx
import pytest

from pcsubq.api.generate import generate
from pcsubq.causal.statements import Claim
from pcsubq.evaluation.datasets.named import open_dataset
from pcsubq.evaluation.generate.story_fields import FIELDS
from pcsubq.language.doubts.doubt import Unreadable
from pcsubq.language.reader import read_hypothesis, read_premise
from tests.support import brute_force


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    out = tmp_path_factory.mktemp("stories") / "stories.jsonl"
    return generate(
        out, stories=True, count=150, variables="3-6", relations="all", denials=True
    ).path


@pytest.fixture(scope="module")
def stories(path):
    rows = list(open_dataset(path))
    return list(zip(rows[0::3], rows[1::3], rows[2::3], strict=True))


def sense(statement):
    """A statement, whatever the case of its names and the order of those that can trade places."""
    if isinstance(statement, Claim):
        pair = (statement.a.lower(), statement.b.lower())
        ends = frozenset(pair) if statement.relation.symmetric else pair
        return statement.relation, statement.negated, ends
    pair, given = (statement.x, statement.y), statement.given
    return statement.independent, *(frozenset(map(str.lower, names)) for names in (pair, given))


def test_labels_agree_with_brute_force(stories):
    small = [row for story in stories for row in story if len(row.stated[0].variables) <= 4]
    assert len(small) > 100
    for row in small:
        premise, claim = row.stated
        assert row.verdict == brute_force.verdict(brute_force.fitting_dags(premise), claim)


def test_the_three_forms_differ_in_their_names_alone(stories):
    def without_names(row):
        text = f"{row.premise} {row.hypothesis}".lower()
        names = row.stated[0].variables
        padded = f" {text} ".replace("\n", " \n ")
        for sign in ".,?":
            padded = padded.replace(sign, f" {sign}")
        for name in sorted(names, key=len, reverse=True):
            padded = padded.replace(f" {name.lower()} ", f" <{names.index(name)}> ")
        return padded

    for story in stories:
        assert [row.form for row in story] == ["sensible", "defiant", "letters"]
        assert len({(row.story, row.verdict, row.closed, without_names(row)) for row in story}) == 1
    assert len({story[0].story for story in stories}) == 150


def test_sensible_facts_fit_common_sense_and_defiant_ones_do_not(path, stories):
    fields = [json.loads(line)["field"] for line in path.read_text("utf-8").splitlines()][::3]
    assert len(set(fields)) == len(FIELDS)
    for field, (sensible, defiant, _) in zip(fields, stories, strict=True):
        world = nx.DiGraph(FIELDS[field].directed)

        def agrees(each, world=world):
            if isinstance(each, Claim):
                return nx.has_path(world, each.a, each.b) != each.negated
            return nx.is_d_separator(world, each.x, each.y, set(each.given)) == each.independent

        assert all(map(agrees, sensible.stated[0].statements))
        assert not all(map(agrees, defiant.stated[0].statements))


def test_open_and_closed_stories_have_every_verdict(stories):
    kinds = Counter((row.closed, row.verdict) for row, *_ in stories)
    assert len(kinds) == 6
    assert min(kinds.values()) >= 10


def test_the_reader_never_misreads_a_story(stories):
    refused = 0
    for row in (row for story in stories for row in story):
        premise, claim = row.stated
        try:
            reading = read_premise(row.premise)
            assert reading.premise.closed == premise.closed, row.premise
            assert {*map(str.lower, reading.premise.variables)} == {
                *map(str.lower, premise.variables)
            }
            assert {*map(sense, reading.premise.statements)} == {*map(sense, premise.statements)}
            assert sense(read_hypothesis(row.hypothesis, reading)) == sense(claim), row.hypothesis
        except Unreadable:
            refused += 1
    assert refused <= 0.1 * 3 * len(stories)
