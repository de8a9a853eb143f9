import os
import platform
import sys
from importlib import import_module

PARTS = [
    "odds",
    "peers",
    "live",
    "storage",
    "fights",
    "infection",
    "duel",
    "firefight",
    "singularity",
    "burners",
    "lab",
    "startup",
    "refusals",
]

print(f"{platform.platform()}, Python {platform.python_version()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or PARTS:
    import_module(f"{__package__}.{name}").report()
