"""Install the last commit as a stranger would, from a wheel and from git, and try it."""

import json
import os
import subprocess
import sys
import urllib.request
import venv
from http.cookiejar import CookieJar
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.environment import PYTHON, ROOT, VENV

PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")
FROM_GIT = f"git+{ROOT.as_uri()}"


def install(folder: Path, from_wheel: bool) -> Path:
    venv.create(folder, with_pip=True)
    python, source = folder / PYTHON.relative_to(VENV), FROM_GIT
    if from_wheel:
        subprocess.run([python, *PIP, "wheel", "--no-deps", "-w", folder, source], check=True)
        source = str(next(folder.glob("*.whl")))
    subprocess.run([python, *PIP, "install", source], check=True)
    return python.with_name("rulewright")


def try_out(program: Path, folder: Path) -> str:
    environment = os.environ | {"RULEWRIGHT_DATA": str(folder / "data"), "PYTHONPATH": ""}

    def run(*words: str) -> bytes:
        return subprocess.check_output([program, *words], cwd=folder, env=environment)

    serve = [program, "serve", "--no-browser", "--port=0", "--json"]
    with subprocess.Popen(serve, cwd=folder, env=environment, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            address = json.loads(server.stdout.readline())["address"]
            browser = urllib.request.build_opener(
                urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(CookieJar())
            )
            for game in ("be", "sos", "singularity", "infinity", "great-crusade"):
                token = json.loads(run("table", "new", game, game, "--sample", "--json"))["token"]
                assert b"data-region" in browser.open(f"{address}/join/{token}").read()
                (folder / "made.toml").write_bytes(run("new", game, "character", "--random"))
                run("sheet", "made.toml", "-o", "made.pdf")
                assert (folder / "made.pdf").read_bytes().startswith(b"%PDF")
        finally:
            server.kill()
    return run("--version").decode().strip()


if __name__ == "__main__":
    for way in ("a wheel", "git"):
        with TemporaryDirectory() as scratch:
            version = try_out(install(Path(scratch), way == "a wheel"), Path(scratch))
        print(f"Python {sys.version.split()[0]}, from {way}: {version} serves and prints")
