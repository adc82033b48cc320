"""The sections of an answer from a table."""

from collections.abc import Iterator

from pcsubq.answers.from_data.findings import TableFindings
from pcsubq.answers.from_data.graph_check import GraphCheck
from pcsubq.answers.from_data.wording import describe_column, describe_rows, table_notes
from pcsubq.strategies.answer import AnswerData
from pcsubq.tables.data import Data
from pcsubq.views.answer.sections import Section, Sections
