import os
import platform
import sys
from importlib import import_module

PARTS = [
    "odds",
    "peers",
    "live",
    "play",
    "storage",
    "singularity",
    "burners",
    "solver",
    "lab",
    "startup",
    "refusals",
]

print(f"{platform.platform()}, Python {platform.python_version()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or PARTS:
    import_module(f"{__package__}.{name}").report()
