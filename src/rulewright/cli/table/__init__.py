"""`rulewright table`: the tables that the server shows, from the host's terminal."""

from rulewright.cli.table import playing, records
from rulewright.cli.table.group import table

__all__ = ["playing", "records", "table"]
