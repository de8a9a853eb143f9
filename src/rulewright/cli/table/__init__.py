"""`rulewright table`: the tables that the server shows, from the host's terminal."""

from rulewright.cli.table import packs, playing, records
from rulewright.cli.table.group import table

__all__ = ["packs", "playing", "records", "table"]
