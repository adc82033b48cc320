"""How large a table may be, and the thresholds of the method. `docs/discovering.md` gives each."""

MAX_COLUMNS = 150
MAX_FEATURES = 900  # a number makes up to five, and a category one for each level but one
MAX_ROWS = 100_000_000
MAX_LEVELS = 50  # of one category

SAMPLE_ROWS = 20_000  # kept in memory, to tell kinds of column and to test independences
MOST_CODES = 12  # whole numbers with no more values than this are taken for codes
FEWEST_OF_A_LEVEL = 5  # rows; rarer levels are pooled
FEWEST_FOR_CURVES = 100  # rows
HEAVY_TAILS = 12.0  # the kurtosis past which a number is replaced by its rank
DETERMINED = 1e-4  # the share of its variance that a column must have to itself

RESAMPLES = 40
AGREEMENT = 0.8  # the share of resamples that settles a verdict
AGREEMENT_IF_UNRELATED = 0.6  # and that denies a relation between two independent columns
AGREEMENT_IF_TESTED = 0.5  # or between two such categories, which must also pass their own test
STRONG_AGREEMENT = 0.9  # and that rejects knowledge, or finds a relation despite a misfit
MISFIT = 5.0  # the z score at which a failed check shows that the score's model is wrong
NO_SIGN = 0.3  # the p-value above which a test shows no sign of dependence
DRAWS = 200  # graphs, each drawn as often as its fit to all the rows deserves
MOST_RIVALS = 3  # of those, that may differ from a verdict
NEAR_UNANIMITY = 0.975  # the share of resamples that outweighs any rivals
STARTS = 3  # orders from which each resample is searched, with ten columns or more
BEST_FIT_STARTS = 10
PENALTY = 1.0  # times BIC's, on half of the rows
CURVE_PENALTY = 2.0  # times that of a straight line, as there are more curves to fit by chance
LEVEL = 0.05  # the chance of a false alarm in one family of tests
LARGEST_UNSEEN = 0.25  # the partial correlation that the rows must rule out, to show independence
FEWEST_EXPECTED = 2  # rows in which a column's rare values would meet those of one just as rare
ALIKE_ROWS = 0.1  # the correlation between neighbouring rows past which they are kept together
BLOCKS = 20  # of such rows
CLASS_SECONDS = 5.0  # for the solver, on one question about one fit
