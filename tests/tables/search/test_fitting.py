from pcsubq.tables.independence import IndependenceTester
from pcsubq.tables.progress import untracked
from pcsubq.tables.search.boss import OrderedDag
from pcsubq.tables.search.fitting import Fitter
from tests.tables.support import background, data_of, linear

CHAIN = OrderedDag((0, 1, 2), (0, 0b001, 0b010))


def fitter(table):
    data = data_of(table)
    return Fitter(data, background(data.names), IndependenceTester(data), seed=0)


def test_a_hidden_cause_that_a_dag_pays_for_with_a_triangle_is_doubted():
    fits = fitter(linear("AB uB uC DC", 5000)).fits(untracked)
    assert fits.best.found.edges == 4
    assert (fits.doubts[0].arrows, fits.doubts[0].links) == ([(0, 1), (3, 2)], [(1, 2)])


def test_an_arrow_that_passes_nothing_on_is_doubted():
    assert fitter(linear("AB BC"))._link(CHAIN) is None
    assert fitter(linear("AB uB uC"))._link(CHAIN).links == [(1, 2)]
