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
AGREEMENT = 0.75  # the share of resamples that settles a verdict
PENALTY = 1.0  # times BIC's, on half of the rows
CURVE_PENALTY = 2.0  # times that of a straight line, as there are more curves to fit by chance
CHECK_LEVEL = 0.002  # a p-value below this puts back an edge that the search left out
LARGEST_UNSEEN = 0.25  # the partial correlation that the rows must rule out, to show independence
GRAPH_LEVEL = 0.05  # the chance of rejecting any independence of a graph that is right
