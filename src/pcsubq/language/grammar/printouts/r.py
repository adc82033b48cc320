"""R's tests (cor.test, chisq.test, bnlearn's ci.test), and bnlearn's model string."""

import re

from pcsubq.language.doubts.doubt import Cause, Unclear
from pcsubq.language.grammar.clauses import Association, Clause, Complete, Condition, Setting
from pcsubq.language.grammar.printouts.format import Format, chain, end_of, group, whole

_TITLE = (
    r"Pearson's (?:product-moment correlation|Correlation|Chi-squared test|X\^2)|Fisher's Z"
    r"|(?:Spearman's|Kendall's) rank correlation|Fisher's Exact Test|Mutual Information"
)
_NAME = r"(?:[\w.]+\$)?[\w.]+"
# A call with a subset or a one-sided alternative is not matched, and so is a question back.
_CALL = r"> \w+\.test\((?:(?!subset|alternative)[\w.$,=\"' ])*\)\s+"
_TEST = (
    rf"(?:{_CALL})?(?:{_TITLE}).*\s+"
    rf"data: +(?P<x>{_NAME}) (?:and|~) (?P<y>{_NAME})(?: \| (?P<given>{_NAME}(?: \+ {_NAME})*))?\s+"
    r"(?P<figures>.*p-value [=<] [-\d.e]+)"
    r"(?:\s+alternative hypothesis: "
    r"(?:true [\w ]+ is (?:not equal to|greater than) [01]|two.sided))?"
    r"(?:\s+\d+ percent confidence interval:(?:\s+-?[\d.]+){2})?"
    r"(?:\s+sample estimates:\s+[a-z ]+\s+-?[\d.]+)?"
)
_FAMILY = r"\[([\w.]+)(?:\|([\w.:]+))?\]"


def _test(text: str) -> tuple[Clause, ...]:
    found = re.match(_TEST, text)
    if not found or ("greater than" in text and "Correlation" in text.title()):
        raise Unclear(Cause.NO_WORDING, "It is not a two-sided test of two whole columns.")
    columns = [found["x"], found["y"], *filter(None, (found["given"] or "").split(" + "))]
    frames = {column.partition("$")[0] for column in columns if "$" in column}
    x, y, *given = (column.rpartition("$")[2] for column in columns)
    condition = Condition(held=group(given)) if given else None
    test = Association(x=group([x]), y=group([y]), given=condition, printed=found["figures"])
    return *(Setting(population=f"{frame} (a data frame)") for frame in sorted(frames)), test


def _model_string(text: str) -> tuple[Clause, ...]:
    families = re.findall(_FAMILY, text)
    chains = [chain(parents.split(":"), "->", [node]) for node, parents in families if parents]
    return whole(Complete.DAG, {node: False for node, _ in families}, chains)


TEST = Format(rf"(?:^{_CALL})?(?:{_TITLE})(?=.{{0,80}}\s+data: )", end_of(_TEST), _test)
MODEL_STRING = Format(r"\[[\w.]+\](?=\[[\w.]+[]|])", end_of(rf"(?:{_FAMILY}\s?)+"), _model_string)
