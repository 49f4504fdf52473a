"""The one reader of tables, for word lists, known words, dictionaries, corpora and notes."""

from .columns import Columns
from .guessing import guess_columns
from .headings import Role
from .reader import Table, read_table

__all__ = ["Columns", "Role", "Table", "guess_columns", "read_table"]
