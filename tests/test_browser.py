"""The course in JupyterLab, in a real browser."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import matplotlib
import nbformat
import psutil
import pytest
from noto_cjk_sans_otc import FONT_PATH

from tests.helpers import CHINESE, ROOT, eventually, needs, write
from tests.plugin import browser
from tests.refresh import LESSONS

pytestmark = needs("browser")
api = pytest.importorskip("playwright.sync_api", reason="`python run.py test` installs Playwright.")
expect, sync_playwright = api.expect, api.sync_playwright
expect.set_options(timeout=90_000)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
STORED = LESSONS[0].with_name("stored.ipynb")  # lesson 0 with its outputs
FONTS = """<fontconfig><include ignore_missing="yes">/etc/fonts/fonts.conf</include>
<dir>{}</dir><dir>{}</dir><cachedir>{cache}</cachedir></fontconfig>"""
NOTEBOOK = "jupyterapp.shell.currentWidget"
# How far the visible cells reach down, and whether any is cut off at the side.
MEASURE = """() => {
    const cells = [...document.querySelectorAll('.jp-Cell.jp-deck-mod-visible')];
    const scrollers = '.cm-scroller, .jp-OutputArea-output';
    const parts = cells.flatMap(cell => [...cell.querySelectorAll(scrollers)]);
    const boxes = cells.map(cell => cell.getBoundingClientRect());
    return {
        top: Math.min(...boxes.map(box => box.top)),
        bottom: Math.max(...boxes.map(box => box.bottom)),
        clipped: parts.some(part => part.scrollWidth > part.clientWidth + 2),
    };
}"""


class Lab:
    def __init__(self, page, server):
        self.page, self.server = page, server

    def open(self, lesson):
        url, token = self.server["url"], self.server["token"]
        self.page.goto(f"{url}lab/tree/notebooks/{lesson.name}?token={token}&reset")
        self.page.wait_for_function(
            f"window.jupyterapp && {NOTEBOOK}?.title.label == '{lesson.name}'"
            f" && {NOTEBOOK}.sessionContext.session?.kernel?.status == 'idle'"
        )

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def go_to(self, code):
        """Select the first cell that holds this code, and return it."""
        self.page.evaluate(
            f"""async code => {{
                const book = {NOTEBOOK}.content;
                book.activeCellIndex = book.widgets.findIndex(
                    cell => cell.model.sharedModel.source.includes(code));
                await book.scrollToItem(book.activeCellIndex, 'center');
            }}""",
            code,
        )
        return self.page.locator(".jp-Cell.jp-mod-active")

    def drag(self, label, fraction):
        slider = self.page.locator(".widget-slider:visible", has_text=label)
        slider.locator(".noUi-handle").hover()
        track = slider.locator(".noUi-base").bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(track["x"] + track["width"] * fraction, track["y"], steps=4)
        self.page.mouse.up()

    def slides(self, lesson):
        """Present the open lesson, pressing Space, and yield each cell as it appears."""
        self.go_to("")
        self.command("deck:start")
        for number, cell in enumerate(nbformat.read(lesson, 4).cells):
            if number:
                self.page.keyboard.press("Space")
            shown = f"{NOTEBOOK}.content.widgets[{number}]"
            self.page.wait_for_function(
                f"{shown}.hasClass('jp-deck-mod-visible') && {shown}.node.offsetHeight > 15"
                f" && {shown}.node.contains(document.activeElement)"
            )
            yield cell
        self.command("deck:stop")

    def overflow(self):
        size = self.page.evaluate(MEASURE)
        return size if size["clipped"] or not 0 <= size["top"] < size["bottom"] <= 720 else None


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    shutil.copytree(ROOT / "notebooks", home / "course" / "notebooks")  # with outputs, to measure
    (home / "course" / "notebooks" / LESSONS[0].name).rename(
        home / "course" / "notebooks" / STORED.name
    )
    options = ["--no-browser", "--allow-root", "--expose-app-in-browser"]
    command = [sys.executable, "-m", "wordcount_lib", "lab", home / "course", "--", *options]
    child = psutil.Popen(
        command, env={**os.environ, **dict.fromkeys(folders, str(home))}, stderr=subprocess.DEVNULL
    )
    try:
        eventually(lambda: list(home.glob("jpserver-*-open.html")))
        yield {**json.loads(next(home.glob("jpserver-*.json")).read_text()), "home": home}
    finally:
        for process in [*child.children(recursive=True), child]:
            with suppress(psutil.Error):
                process.kill()
        child.wait()


@pytest.fixture(scope="module")
def lab(server):
    # Chromium on Linux crashes if it finds no font, so add those that the pictures use.
    folders = (Path(matplotlib.get_data_path(), "fonts", "ttf"), Path(str(FONT_PATH)).parent)
    fonts = FONTS.format(*folders, cache=server["home"])
    config = write(server["home"], {"fonts.conf": fonts}) / "fonts.conf"
    env = {**os.environ, "FONTCONFIG_FILE": str(config)}
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=browser(), args=OFFLINE, env=env)
        page = chromium.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(90_000)
        page.on("dialog", lambda dialog: dialog.accept())
        hosts = set()
        page.on("request", lambda r: r.url.startswith("http") and hosts.add(r.url.split("/")[2]))
        yield Lab(page, server)
        assert hosts == {f"127.0.0.1:{server['port']}"}  # it all works offline


def test_a_stored_chart_shows_at_once(lab):
    lab.open(STORED)
    chart = lab.page.get_by_alt_text("the 168,278").first
    expect(chart).to_be_in_viewport(ratio=0.9)
    assert chart.evaluate("image => image.naturalWidth") > 0  # though not yet a trusted notebook


def test_another_account_cannot_listen_to_a_kernel(lab, server):
    lab.open(LESSONS[2])
    connections = [json.loads(file.read_text()) for file in server["home"].glob("kernel-*.json")]
    assert connections and all(connection.get("curve_secretkey") for connection in connections)


def test_a_students_copy_opens_empty_with_no_prompt_and_the_explorer_works(lab, tmp_path):
    lab.open(LESSONS[0])
    expect(lab.page.get_by_alt_text("the 168,278")).to_have_count(0)
    lab.command("notebook:run-all-cells")
    expect(lab.page.get_by_alt_text("the 168,278").first).to_be_attached()
    expect(lab.page.get_by_text("Jupyter news")).to_have_count(0)
    cell = lab.go_to("explorer()")
    expect(cell.get_by_alt_text("Top 10 words: the")).to_be_visible()
    lab.drag("Top", 0.07)
    expect(cell.get_by_alt_text("Top 3 words: the")).to_be_visible()
    cell.get_by_role("button", name="Upload").click()
    with lab.page.expect_file_chooser() as chooser:
        cell.get_by_role("button", name="Choose files").click()
    chooser.value.set_files(write(tmp_path, {"作业.txt": CHINESE}, "gbk") / "作业.txt")
    expect(cell.get_by_alt_text("学习 2, 我们 2, 喜欢 1")).to_be_visible()
    expect(cell).to_contain_text("作业.txt (gb18030): 7 words")
    cell.get_by_role("button", name="Path").click()
    cell.get_by_placeholder("A file or folder").fill("<b>$x$</b>")
    lab.page.keyboard.press("Enter")
    expect(cell).to_contain_text("There is no file or folder '<b>$x$</b>'")


def test_lesson_4_presents_by_keyboard_with_a_live_widget(lab):
    lab.open(LESSONS[4])
    lab.command("notebook:run-all-cells")
    picture = lab.go_to("stepper(job").get_by_alt_text("Data flow")
    expect(picture).to_be_visible()
    box = picture.bounding_box()
    assert box["x"] + box["width"] < 1280  # beside the file list, it shrinks to fit
    stepped = False
    for cell in lab.slides(LESSONS[4]):
        if "stepper(job" in cell.source:
            slide = lab.page.locator(".jp-deck-mod-visible", has_text="stepper(job")
            slide.get_by_role("button", name="Next").click()
            expect(slide.get_by_alt_text("map: 14 pairs.")).to_be_visible()
            slide.get_by_role("button", name="reduce").click()
            lab.drag("Reducers", 1)
            expect(slide.get_by_alt_text("for 4 reducers")).to_be_visible()
            assert not lab.overflow()
            slide.focus()
            stepped = True
    assert stepped and cell.source.startswith("**Next:**")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_every_slide_fits(lab, lesson):
    lab.open(STORED if lesson == LESSONS[0] else lesson)
    assert {cell.id: size for cell in lab.slides(lesson) if (size := lab.overflow())} == {}
