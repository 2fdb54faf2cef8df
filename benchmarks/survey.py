"""Everything that has no rival here, so that an outlier stands out among its own kind."""

from collections.abc import Iterator
from tempfile import TemporaryDirectory

from benchmarks.measure import Row, maze, seconds
from site_builder import generate, solve
from site_builder.generators import GENERATORS
from site_builder.solvers import SOLVERS


def rows() -> Iterator[Row]:
    braided = maze("braided", 201)
    for name in SOLVERS:
        yield Row(f"`{name}`: braided 201", "", seconds(lambda: solve(braided, name), 2), 0)
    for name in GENERATORS:
        yield Row(f"Generate `{name}`: 100×100", "", seconds(lambda: generate(name, "100x100")), 0)
    run = solve(braided, "bfs")
    with TemporaryDirectory() as folder:
        for end in (".gif", ".png", ".svg", ".html", ".mp4", "/"):
            took = seconds(lambda: run.save(f"{folder}/a{end}"), 2)
            yield Row(f"Save `{end}`: bfs, braided 201", "", took, 0)
