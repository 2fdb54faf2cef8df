"""The player and the gallery in Chromium, against the time that a reader would notice."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.measure import BIN, Row, call, maze
from site_builder import generate, solve
from tests.browser.chromium import launched

FRAME, PROMPT, MAZES = 1 / 60, 1.0, 1000
# Each seek updates the board, the canvas and the panels, and lays the page out again.
SEEK = """async (steps) => {
  const times = [];
  for (const step of steps) {
    await new Promise(requestAnimationFrame);
    const started = performance.now();
    players[0].show(step);
    document.body.getBoundingClientRect();
    times.push((performance.now() - started) / 1000);
  }
  return times;
}"""


def _seeking(browser: Browser, folder: Path) -> Iterator[Row]:
    for kind, solver, side in [("open", "dijkstra", 241), ("perfect", "recursive", 451)]:
        runs = (solve(maze(kind, side, seed), solver) for seed in range(1, 100))
        run = next(run for run in runs if run.steps >= 100_000)
        run.save(file := folder / f"{solver}.html")
        page = browser.new_page(device_scale_factor=2)
        page.goto(file.as_uri())
        page.wait_for_selector(".legend li")
        scattered = [run.steps * (n * 37 % 101) // 100 for n in range(101)]
        times = sorted(page.evaluate(SEEK, scattered))
        job = f"{run.steps:,} steps of `{solver}`"
        yield Row(f"Seek in {job}, 95th percentile", "one 60 Hz frame", times[95], FRAME, 1)
        across = median(page.evaluate(SEEK, [0, run.steps] * 10))
        yield Row(f"Seek from end to end of {job}", "one 60 Hz frame", across, FRAME, 1)
        page.close()


def _gallery(browser: Browser, folder: Path) -> Iterator[Row]:
    (folder / "mazes").mkdir(parents=True)
    (folder / "site.toml").write_text('solvers = "bfs"')
    for seed in range(MAZES):
        generate("prim", "4x4", seed).save(folder / f"mazes/maze-{seed}.txt")
    call(BIN / "mazesite", "build", folder)
    page, pictures = browser.new_page(), []
    page.on("request", lambda request: pictures.extend([request] * ("/thumb." in request.url)))
    page.goto((folder / "output/index.html").as_uri())
    page.wait_for_load_state("networkidle")
    loaded = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventEnd / 1000")
    job = f"Load the index of {MAZES:,} mazes, fetching {len(pictures)} pictures"
    yield Row(job, "one second", loaded, PROMPT, 1)


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder, launched() as browser:
        yield from _seeking(browser, Path(folder))
        yield from _gallery(browser, Path(folder) / "site")
