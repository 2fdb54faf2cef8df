import pytest
from support import ROOT, SMALL, cli, drawn

from site_builder import InputError, solve
from site_builder.coursework import own_solvers
from site_builder.solvers import WALK, Solver

HEAD = "from site_builder.solvers import *\ndef mine(grid):\n    yield WALK, grid.start + 1\n"
TAIL = '\nSOLVERS = [Solver("mine", mine, "Mine")]\n'


def with_solver(site, code, name="mine"):
    site.write("site.toml", f'solver_files = ["code/mine.py"]\nsolvers = ["{name}"]\n')
    site.write("code/mine.py", code)


def test_an_own_solver_gets_every_view(site, monkeypatch):
    code = (ROOT / "own_solvers/least_trodden.py").read_text()
    with_solver(site, code, "least-trodden")
    site.write("code/other.py", "open('ran', 'w')")
    site.write("numpy.py", "open('ran', 'w')")
    monkeypatch.chdir(site.root)
    site.build()
    for end in (".html", ".gif", ".png", "/trace.js", "/frame-0000.png"):
        assert (site.out / f"mazes/small/least-trodden{end}").exists()
    assert "Count your visits" in site.page("solvers/least-trodden.html")
    assert (
        "step 3: walk on"
        in cli("solve", "mazes/small.txt", "--solver", "least-trodden", "--steps").stdout
    )
    assert not (site.root / "ran").exists()
    site.write("code/mine.py", code.replace("Count your", "Tally your"))
    site.build()
    assert "Tally your visits" in site.page("solvers/least-trodden.html")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "1 / 0",
            "code/mine.py:4: solver `mine` crashed (ZeroDivisionError: division by zero) at step 2",
        ),
        ("exit()", "code/mine.py:4: solver `mine` crashed"),
        (
            "yield WALK, grid.start + 8",
            "code/mine.py:4: solver `mine` walked through the wall at 2,2 at step 2",
        ),
        ("yield WALK, max(grid.goals)", "jumped from 1,2 to 3,5 at step 2"),
        ("yield WALK, (1, 2)", "grid.cell((row, col))"),
        ("yield 'left'", "yielded 'left' at step 2"),
        ("return [grid.start, *grid.goals]", "returned a route that jumps"),
        ("return None", "though there is one"),
        ("while True: yield WALK, grid.start", "had still not ended at step 10,"),
        ("while True: pass", "code/mine.py:4: solver `mine` was still running after 2 s at step 2"),
        ("import os; os._exit(3)", "code/mine.py: the process running this file died"),
        ("(", "code/mine.py:4: SyntaxError"),
    ],
)
def test_a_faulty_solver_is_reported(site, monkeypatch, body, message):
    monkeypatch.setattr(own_solvers, "SECONDS", 2)
    with_solver(site, f"{HEAD}    {body}{TAIL}")
    (problem,) = site.problems()
    assert message in problem
    assert not site.out.exists()


def test_a_solver_from_python_is_held_to_the_same_rules():
    def rightwards(grid):
        for cell in range(grid.start + 1, grid.start + 9):
            yield WALK, cell
            if cell in grid.goals:
                return list(range(grid.start, cell + 1))
        return None

    solver = Solver("rightwards", rightwards, "Rightwards")
    assert solve(drawn("S..G"), solver).moves == 3
    with pytest.raises(InputError, match="through the wall at 1,4 at step 3"):
        solve(drawn(SMALL), solver)
