"""The report's page, in a browser."""

import shutil
from dataclasses import replace

import pytest
from helpers import H100, HOME_FORMAT_1, current_versions, failed, record
from playwright.sync_api import expect, sync_playwright

from blocktune import Config
from blocktune.cli.export import report
from blocktune.configs.records import PREDICTED
from blocktune.configs.table_file import publish
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.operation import Versions
from blocktune.results.store.benchmarks import BenchmarkRecord, append_benchmark
from blocktune.results.store.trials import append_trial

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs a browser: there is no chromium on PATH")

SMALL, LARGE, OTHER = Problem.create(10, 1000, 5000), Problem.create(100, 1000, 5000), Problem.create(20, 512, 512)
PLOTS = ("speed", "roofline", "progress", "tiles", "axes", "failures")
MARKUP = '</script><img src=x onerror=alert(1)><a href="x">a</a><b>b</b><br>&amp; %{x} {{ 1 }} <!--'


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def open_report(browser, tmp_path):
    """Whatever a test does, the page must raise no error and fetch nothing."""
    path, troubles = tmp_path / "report.html", []
    page = browser.new_page(offline=True, viewport={"width": 1400, "height": 1400})
    page.on("pageerror", troubles.append)
    page.on("console", lambda message: message.type == "error" and troubles.append(message.text))
    page.on("request", lambda request: request.url == path.as_uri() or troubles.append(request.url))

    def opened():
        report(path)
        page.goto(path.as_uri())
        return page

    yield opened
    page.close()
    assert troubles == []


@pytest.fixture
def page(open_report):
    for problem, us in ((SMALL, 10.0), (LARGE, 20.0)):
        append_trial(record(problem, Config(tile_m=128), 1.5 * us))
        append_trial(record(problem, Config(), us))
        publish(record(problem, Config(), us))
        append_benchmark(BenchmarkRecord(problem, H100, current_versions(), {"blocktune": us, "cublas": 2 * us}))
    append_trial(crash(SMALL, "The worker process died."))
    append_trial(record(OTHER, Config(), 5.0, source=PREDICTED))
    append_trial(record(SMALL, Config(), 1.0, versions=Versions("3.5.0", "0123456789ab")))
    return open_report()


def crash(problem, detail):
    return failed(record(problem, Config(stages=5)), detail=detail)


def traces(page, plot, values="y"):
    return page.locator(f"#{plot}").evaluate(
        "(plot, values) => Object.fromEntries(plot.data.map((trace) => [trace.name, trace[values]]))", values
    )


def drawn(page):
    return {plot for plot in PLOTS if page.locator(f"#{plot} .main-svg").count()}


def cells(page, table):
    return [row.locator("td").all_text_contents() for row in page.locator(f"#{table} tbody tr:visible").all()]


def point_at(page, selector):
    """Plotly takes the mouse on a layer above its points."""
    box = page.locator(selector).last.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_the_page_shows_the_store(page):
    assert drawn(page) == set(PLOTS)
    expect(page.locator("#summary")).to_have_text("3 shapes (1 predicted), 6 trials, 1 failure")
    small = ["10,1000,5000", str(Config()), "measured", "10.0", "10.0", "507", "2.00×", "3", "1"]
    assert cells(page, "best")[1] == small
    assert traces(page, "speed") == {
        "blocktune, measured": [10, 50],
        "blocktune, in bench": [10, 50],
        "cublas": [5, 25],
    }
    assert traces(page, "progress")["best so far"] == [15, 10, 10]
    assert page.locator("#tiles .heatmap-label").all_text_contents() == ["10.0", "15.0"]
    assert traces(page, "axes", "x")["this shape"] == [50]
    assert traces(page, "failures", "x") == {"measured": [1]}
    assert cells(page, "causes") == [["crash", "measured", "1", "1", "The worker process died."]]


def test_predictions_look_different(page):
    styles = [f"#best tr.{source} td" for source in ("measured", "predicted")]
    measured, predicted = (page.locator(style).first.evaluate("td => getComputedStyle(td).color") for style in styles)
    assert measured != predicted
    markers = traces(page, "roofline", "marker")
    assert markers["blocktune, measured"]["symbol"] != markers["blocktune, predicted"]["symbol"]


def test_the_controls_choose_what_is_plotted(page):
    page.get_by_role("cell", name="100,1000,5000").click()
    assert traces(page, "progress")["best so far"] == [30, 20, 20]
    page.select_option("#unit", "µs")
    assert traces(page, "speed")["cublas"] == [20, 40]
    page.select_option("#weight", "512,512")
    assert traces(page, "speed") == {"blocktune, predicted": [5]}

    point_at(page, "#roofline .trace:has(.point + .point) .point")
    expect(page.locator("#roofline .hovertext")).to_contain_text("100,1000,5000")
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#best [aria-current]")).to_contain_text("100,1000,5000")

    expect(page.locator("#stale")).to_be_hidden()
    page.select_option("#view", index=1)
    expect(page.locator("#stale")).to_be_visible()
    assert traces(page, "speed") == {"blocktune, measured": [1]}


def test_the_table_is_sorted_and_filtered(page):
    for order in (["5.00", "10.0", "20.0"], ["20.0", "10.0", "5.00"]):
        page.get_by_role("button", name="µs").click()
        assert [row[3] for row in cells(page, "best")] == order
    page.fill("#filter", "512 Predicted")
    assert [row[0] for row in cells(page, "best")] == ["20,512,512"]


def test_stored_text_stays_text(open_report):
    gpu, versions = replace(H100, name=MARKUP), Versions(MARKUP, MARKUP)
    append_trial(replace(crash(SMALL, MARKUP), gpu=gpu, versions=versions))
    append_benchmark(BenchmarkRecord(SMALL, gpu, versions, {MARKUP: 10.0}))
    page = open_report()
    assert page.locator("#view option").text_content().count(MARKUP) == 3
    assert cells(page, "causes")[0][-1] == MARKUP
    assert MARKUP in page.locator("#best th").all_text_contents()
    assert page.locator("#speed .legendtext").all_text_contents() == [MARKUP]
    point_at(page, "#speed .point")
    expect(page.locator("#speed .hovertext")).to_contain_text(MARKUP)
    assert page.locator("img, a, b").count() == 0


@pytest.mark.parametrize(
    ("store", "plots", "config"),
    [
        (lambda: append_trial(crash(SMALL, "")), {"failures"}, "none passed"),
        (lambda: publish(record(SMALL, Config())), {"speed", "roofline"}, str(Config())),
        (
            lambda: append_trial(record(SMALL, Config(), source=PREDICTED)),
            {"speed", "roofline", "progress", "tiles"},
            f"{Config()} (fastest trial, not in the table)",
        ),
        (
            lambda: append_benchmark(BenchmarkRecord(SMALL, H100, current_versions(), {"blocktune": 10.0})),
            {"speed", "roofline"},
            "not tuned",
        ),
    ],
    ids=["a failure", "a table", "a prediction", "a benchmark"],
)
def test_a_store_of_one_thing_shows_it_and_explains_the_rest(open_report, store, plots, config):
    store()
    page = open_report()
    assert drawn(page) == plots
    assert [row[1] for row in cells(page, "best")] == [config]
    assert all(page.locator(f"#{plot}").text_content().endswith(".") for plot in set(PLOTS) - plots)


def test_a_home_in_format_1_is_shown(open_report, home):
    shutil.copytree(HOME_FORMAT_1, home)
    page = open_report()
    assert page.locator("#view option").count() == 2
    assert set(traces(page, "speed")) == {"blocktune, measured", "blocktune, in bench", "cublas", "deepgemm"}
