"""A Duel of Wits that never ends, among 40 characters."""

from benchmarks.play import infection

SCRIPTS = (
    {"first": "Point", "second": "Rebuttal", "third": "Obfuscate"},
    {"first": "Rebuttal", "second": "Point", "third": "Point"},
)


def prepare(tables):
    made, tokens = infection.prepare(tables)
    speakers = ("Captain 0", "Captain 1")
    made.gm.do("duel", character=speakers[0], opponents=speakers[1], statement="Yield.")
    while not made.now.state.arguments.duel.exchange:
        due = next(each for each in made.now.askings if each.prompt.default)
        made.gm.do("answer", prompt=due.id, stand_in=True, **_stakes(due.prompt))
    for name in speakers:
        made.gm.do("adjust", character=name, what="body of argument", to=999)
    return made, tokens


def _stakes(prompt):
    return {"statement": "Yield."} if prompt.path.startswith("stakes") else {}


def script(made):
    while True:
        due = [each for each in made.now.askings if each.prompt.default]
        path, body = due[0].prompt.path, {"type": "answer", "prompt": due[0].id, "stand_in": True}
        is_script = path.startswith("script")
        reveals = path.startswith("call") or (is_script and len(due) == 1)
        yield "its reveals" * reveals, body | (SCRIPTS[len(due) - 1] if is_script else {})
