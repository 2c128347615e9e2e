"""A real browser, and JupyterLab as the course's commands start it."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import matplotlib
import psutil
import pytest
from noto_cjk_sans_otc import FONT_PATH

from tests.helpers import eventually, write
from tests.plugin import browser

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# DejaVu is as wide as any system's font, so a slide that fits here fits elsewhere.
FONTS = """<fontconfig><dir>{}</dir><dir>{}</dir><cachedir>{cache}</cachedir>
<alias><family>system-ui</family><prefer><family>DejaVu Sans</family></prefer></alias>
<alias><family>monospace</family><prefer><family>DejaVu Sans Mono</family></prefer></alias>
</fontconfig>"""


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    reason = "`python run.py test` installs Playwright."
    api = pytest.importorskip("playwright.sync_api", reason=reason)
    api.expect.set_options(timeout=90_000)
    home = tmp_path_factory.mktemp("fonts")
    folders = (Path(matplotlib.get_data_path(), "fonts", "ttf"), Path(str(FONT_PATH)).parent)
    config = write(home, {"fonts.conf": FONTS.format(*folders, cache=home)}) / "fonts.conf"
    env = {**os.environ, "FONTCONFIG_FILE": str(config)}
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browser(), args=OFFLINE, env=env)


@pytest.fixture
def expect(chromium):
    return sys.modules["playwright.sync_api"].expect


@pytest.fixture
def page(chromium):
    page = chromium.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(180_000)
    page.on("dialog", lambda dialog: dialog.accept())
    hosts = set()
    page.on("request", lambda r: r.url.startswith("http") and hosts.add(r.url.split("/")[2]))
    yield page
    page.close()
    assert {host.partition(":")[0] for host in hosts} <= {"127.0.0.1"}  # it all works offline


@pytest.fixture
def start(page, tmp_path):
    """Run `wordcount ...` in tmp_path, and open the page that it would open."""
    home, children = tmp_path / ".jupyter", []
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    env = {**os.environ, **dict.fromkeys(folders, str(home))}

    def start(*words):
        command = [sys.executable, "-m", "wordcount_lib", *words, "--", "--no-browser"]
        options = {"cwd": tmp_path, "env": env, "stderr": subprocess.DEVNULL}
        # Two servers that start in the same moment would both choose 8888.
        port = 18_000 + 100 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
        children.append(psutil.Popen([*command, "--allow-root", f"--port={port}"], **options))
        eventually(lambda: [f for f in home.glob("jpserver-*-open.html") if f.stat().st_size])
        page.goto(next(home.glob("jpserver-*-open.html")).as_uri())
        return {**json.loads(next(home.glob("jpserver-*.json")).read_text()), "home": home}

    yield start
    for child in children:
        for process in [*child.children(recursive=True), child]:
            with suppress(psutil.Error):
                process.kill()
        child.wait()
