"""A simulation or a comparison as a table, a plot and its assumptions."""

import csv
import io
from html import escape

from msgspec import Struct

from rulewright.lab.comparison import Comparison
from rulewright.lab.simulation import Measure, Simulation

COLORS = ("#17635c", "#a3321c")
ROW, LEFT, WIDTH = 24, 150, 480  # of the plot


class Report(Struct, frozen=True):
    title: str
    verdict: str
    columns: list[str]
    rows: dict[str, list[Measure | None]]
    meanings: dict[str, str]
    assumptions: list[str]
    command: str

    @classmethod
    def of(cls, result: Simulation | Comparison) -> "Report":
        if isinstance(result, Simulation):
            runs, verdict, columns, gaps = [result], "", ["result"], []
            checks: list[str] = []
        else:
            runs, verdict, gaps = list(result.results), result.verdict, [result.difference]
            columns = [*result.readings, "difference"]
            checks = [
                f"With {each.assuming}, the difference is {each.difference or 'unknown'}"
                + (", which reverses the verdict." if each.reverses else ".")
                for each in result.checks
            ]
        first, scenario = runs[0], runs[0].trial.played
        shared = dict(first.rulings.items() & runs[-1].rulings.items())
        finished = " and ".join(f"{run.finished:,}" for run in runs)
        assumptions = [
            f"Not exact: {first.games:,} games from seed {first.seed}; {finished} finished."
            " Intervals are 95%.",
            scenario.about,
            *(f"Bots are {style}: {about}" for style, about in first.strategies.items()),
            *[f"Our rulings: {', '.join(map('='.join, sorted(shared.items())))}."] * bool(shared),
            *checks,
        ]
        found = [*(run.measures for run in runs), *gaps]
        rows = {name: [each.get(name) for each in found] for name in scenario.measures}
        title = f"{scenario.game} {scenario.name}"
        return cls(
            title, verdict, columns, rows, dict(scenario.measures), assumptions, result.command
        )

    def _cells(self) -> list[list[str]]:
        rows = [[name, *(str(each or "") for each in row)] for name, row in self.rows.items()]
        return [["measure", *self.columns], *rows]

    def __str__(self) -> str:
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
        meanings = [f"{name}: {meaning}" for name, meaning in self.meanings.items()]
        blocks = [[self.verdict], table, meanings, self.assumptions, [f"Again: {self.command}"]]
        return "\n\n".join(filter(None, map("\n".join, blocks)))

    def csv(self) -> str:
        written = io.StringIO()
        writer = csv.writer(written)
        writer.writerow(["measure", "of", "mean", "low", "high"])
        for name, row in self.rows.items():
            pairs = zip(self.columns, row, strict=True)
            writer.writerows([name, of, m.mean, m.low, m.high] for of, m in pairs if m)
        return written.getvalue()

    def bbcode(self) -> str:
        rows = (
            "[row]" + "".join(f"[cell]{c}[/cell]" for c in row) + "[/row]" for row in self._cells()
        )
        table = f"[table=bordered]{''.join(rows)}[/table]"
        lines = [
            f"[b]{self.title}[/b]",
            self.verdict,
            table,
            *self.assumptions,
            f"[code]{self.command}[/code]",
        ]
        return "\n".join(filter(None, lines)) + "\n"

    def svg(self) -> str:
        """Each measure on a scale of its own, with a dot and an interval for each reading."""
        parts, y = [], 0
        for name, row in self.rows.items():
            shown = [(of, m) for of, m in zip(self.columns, row, strict=True) if m][: len(COLORS)]
            y += ROW
            parts.append(f'<text y="{y - 7}" font-weight="bold">{escape(name)}</text>')
            low = min([0, *(m.low for _, m in shown)])
            scale = (WIDTH - LEFT - 60) / (max([0, *(m.high for _, m in shown)]) - low or 1)
            for color, (of, each) in zip(COLORS, shown, strict=False):
                y += ROW
                start, dot, end = (
                    LEFT + (v - low) * scale for v in (each.low, each.mean, each.high)
                )
                parts.append(
                    f'<text x="12" y="{y - 7}">{escape(of)}</text>'
                    f'<path d="M{LEFT} {y - 12}H{WIDTH - 60}" stroke="#8884"/>'
                    f'<path d="M{start:.1f} {y - 12}H{end:.1f}" stroke="{color}" stroke-width="4"/>'
                    f'<circle cx="{dot:.1f}" cy="{y - 12}" r="5" fill="{color}"/>'
                    f'<text x="{WIDTH}" y="{y - 7}" text-anchor="end">{each.mean:.3g}</text>'
                )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y + 4}" role="img"'
            f' aria-label="{escape(self.title)}" font-family="sans-serif" font-size="14"'
            f' fill="currentColor">{"".join(parts)}</svg>'
        )
