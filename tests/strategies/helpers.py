import asyncio

from pcsubq.answers.problem import Problem
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.chains.options import Options
from pcsubq.language.writer import write_premise
from pcsubq.strategies.registry import get_strategy
from tests.support.flawless import Flawless, last_question


def premise_text(arrows):
    """Corr2Cause's premise for a DAG written as "AC BC"."""
    variables = tuple(sorted(set(arrows) - {" "}))
    dag = Graph(variables, tuple(tuple(word) for word in arrows.split() if len(word) == 2))
    return write_premise(premise_of(dag, every_independence=True))


def run(strategy, premise, hypothesis, model=None, **options):
    problem = Problem.read(premise, hypothesis)
    return asyncio.run(get_strategy(strategy, Options(**options)).run(problem, model or Flawless()))


def run_all(strategy, problems, model):
    async def together():
        chosen = get_strategy(strategy)
        return await asyncio.gather(*(chosen.run(problem, model) for problem in problems))

    return asyncio.run(together())


def saying(words, reply):
    """The double, except that it gives `reply` to the question that has these words."""
    return Flawless(lambda prompt, own: reply if words in last_question(prompt) else own)


def grades(outcome):
    return [(step.follows, step.correct) for step in outcome.steps]
