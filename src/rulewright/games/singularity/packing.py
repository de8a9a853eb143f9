"""What a house pack may hold."""

from rulewright.engine.content import Listed
from rulewright.engine.packing import Kind, Packing

PACKING = Packing({"ability": Kind(Listed, "bodyguard"), "species": Kind(Listed, "royal")})
