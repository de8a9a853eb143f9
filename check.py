"""Set Rulewright and a browser up if need be, and run the tests.

Run it as `python check.py`. Anything after that goes to pytest.
"""

import sys

from tools.environment import prepare, run

prepare("requirements-dev.txt")
sys.exit(
    run("tools.chromium") or run("pytest", "--numprocesses=2", "--dist=worksteal", *sys.argv[1:])
)
