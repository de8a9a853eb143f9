"""Practice and the Compare screen. Neither touches a campaign."""

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from rulewright import games
from rulewright.engine.fields import Field, Number, Option, Pick, read_all
from rulewright.engine.seats import GM
from rulewright.errors import Unknown
from rulewright.lab import practice
from rulewright.lab.reports import Report
from rulewright.lab.scenario import Scenario, scenario_named, scenarios_of
from rulewright.lab.simulation import MOST_GAMES, Trial
from rulewright.lab.worker import Job
from rulewright.names import find
from rulewright.tables import Tables
from rulewright.web import access
from rulewright.web.building import download
from rulewright.web.comparing import Comparing
from rulewright.web.messages import json_response, read_body
from rulewright.web.render import page
from rulewright.web.site import Site

MOST_PRACTICES = 30  # at once, after which the oldest is dropped
PRACTICE_PAGES = 2000  # of 4 kB, in each one's database
REPORTS = {
    "csv": (Report.csv, "csv", "text/csv"),
    "bbcode": (Report.bbcode, "txt", "text/plain"),
    "plot": (Report.svg, "svg", "image/svg+xml"),
}


async def lessons(request: Request) -> Response:
    found = [(games.load(game).title, lesson) for game, lesson in practice.lessons().values()]
    return page("practise.html", lessons=found)


async def begin_practice(request: Request) -> Response:
    site = Site.of(request)
    if not access.tables_seated_at(request):
        access.require_host(request)
    site.rate.count_stranger(request)
    body, shelf = await read_body(request), Tables(in_memory=True)
    shelf.database.run(f"PRAGMA max_page_count = {PRACTICE_PAGES}")
    name, strength = str(body.get("lesson")), str(body.get("strength") or "")
    table = await run_in_threadpool(practice.begin, shelf, name, strength)
    site.practice[table.id] = shelf
    if len(site.practice) > MOST_PRACTICES:
        site.practice.popitem(last=False)
    response = json_response({"table": table.id}, 201)
    access.seat_at_practice(request, response, table, GM)
    return response


def _fields(scenario: Scenario) -> list[Field]:
    rulings = {each.name: each for each in games.load(scenario.game).state.rulings_on_offer()}
    changes = [
        Option(f"{name}={default},{reading}", rulings[name].question, note=text)
        for name in scenario.rests_on
        for default, *_ in [rulings[name].readings]
        for reading, text in rulings[name].readings.items()
        if reading != default
    ]
    styles = [Option(name, name.capitalize()) for name in scenario.styles]
    usual = (scenario.games // 4, scenario.games, scenario.games * 4)
    return [
        Pick("change", "The rule to change", changes[0].value, options=changes),
        Pick("style", "Bots", styles[0].value, options=styles),
        Number("games", "Games", scenario.games, low=1, high=MOST_GAMES, usual=usual),
        Number("seed", "Seed", optional=True, low=0, high=10**9),
    ]


async def questions(request: Request) -> Response:
    access.require_host(request)
    found = [
        (games.load(game).title, scenario, _fields(scenario))
        for game in games.IDS
        for scenario in scenarios_of(game).values()
    ]
    return page("compare.html", scenarios=found, last=Site.of(request).comparing)


async def begin_comparison(request: Request) -> Response:
    access.require_host(request)
    site, body = Site.of(request), dict(await read_body(request))
    scenario = scenario_named(request.path_params["game"], request.path_params["scenario"])
    asked = {each.text: each for each in scenario.questions}.get(str(body.pop("question", "")))
    given = read_all(_fields(scenario), body)
    rule, _, readings = given["change"].partition("=")
    trial = Trial.of(
        scenario.game,
        scenario.name,
        games=given["games"],
        seed=given["seed"],
        styles=[given["style"]],
    )
    job = Job(trial, rule, readings.split(","), None)
    if site.comparing:
        site.comparing.stop()
    site.comparing = Comparing(
        Job(trial, asked.rule, [*asked.readings], asked.measure) if asked else job
    )
    return json_response({"message": "Started."}, 202)


def _comparing(request: Request) -> Comparing:
    access.require_host(request)
    if not (comparing := Site.of(request).comparing):
        raise Unknown("No comparison has been run since Rulewright started.")
    return comparing


async def result(request: Request) -> Response:
    comparing = _comparing(request)
    report = comparing.news.report
    plot = Markup(report.svg()) if report else ""
    response = page("compared.html", comparing=comparing, report=report, plot=plot)
    if comparing.is_running:
        response.headers["Refresh"] = "1"
    return response


async def stop(request: Request) -> Response:
    _comparing(request).stop()
    return json_response({"message": "Stopped."})


async def report_file(request: Request) -> Response:
    if not (report := _comparing(request).news.report):
        raise Unknown("That comparison has no result yet.")
    write, suffix, media_type = find(request.path_params["format"], REPORTS, "format")
    return download(write(report).encode(), f"{report.title}.{suffix}", media_type)


routes = [
    Route("/practise", lessons),
    Route("/api/practice", begin_practice, methods=["POST"]),
    Route("/compare", questions),
    Route("/compare/result", result),
    Route("/compare/result/{format}", report_file),
    Route("/api/compare/stop", stop, methods=["POST"]),
    Route("/api/compare/{game}/{scenario}", begin_comparison, methods=["POST"]),
]
