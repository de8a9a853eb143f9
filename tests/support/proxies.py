"""A real reverse proxy, on loopback."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import pytest

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
needs_nginx = pytest.mark.skipif(not NGINX, reason="nginx is not installed")
UPGRADING = 'proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection "upgrade";'


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def proxy(folder, port, to, websockets=True):
    """Like many, it rewrites the Host header."""
    paths = "".join(
        f"{kind}_temp_path {folder}; "
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}"
        f" http {{ access_log off; {paths} server {{ listen 127.0.0.1:{port}; location / {{"
        f" proxy_pass http://127.0.0.1:{to}; proxy_http_version 1.1;"
        f" {UPGRADING * websockets} }} }} }}"
    )
    command = [NGINX, "-e", folder / "nginx.log", "-c", folder / "nginx.conf"]
    with subprocess.Popen(command) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.01)
            yield
        finally:
            process.kill()
