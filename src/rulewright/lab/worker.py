"""A comparison in a process of its own, so that it cannot slow a table.

It reads a job as a line of JSON, writes a line for each step, and stops when its input is closed.
"""

import os
import sys
import threading

import msgspec
from msgspec import Struct

from rulewright.lab.comparison import compare
from rulewright.lab.reports import Report
from rulewright.lab.simulation import Runner, Trial

NICENESS = 15


class Job(Struct, frozen=True):
    trial: Trial
    rule: str
    readings: list[str]
    measure: str | None


class News(Struct, frozen=True):
    done: int = 0
    total: int = 1
    report: Report | None = None
    samples: dict[str, list[str]] = {}  # a game under each reading


def _tell(news: News) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(news) + b"\n")
    sys.stdout.flush()


def main() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    job = msgspec.json.decode(sys.stdin.buffer.readline(), type=Job)
    # Not by sys.stdin, whose lock a thread may not hold at exit.
    listening = threading.Thread(target=os.read, args=[sys.stdin.fileno(), 1], daemon=True)
    listening.start()

    def progress(done: int, total: int) -> None:
        if not listening.is_alive():
            sys.exit()
        _tell(News(done, total))

    made = compare(job.trial, job.rule, job.readings, job.measure, Runner(progress=progress))
    samples = {r: run.trial.sample() for r, run in zip(made.readings, made.results, strict=True)}
    _tell(News(1, 1, Report.of(made), samples))


if __name__ == "__main__":
    main()
