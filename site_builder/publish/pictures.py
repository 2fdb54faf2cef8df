"""The jobs that read mazes, run solvers and draw."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile, ZipInfo

import numpy as np
from msgspec.structs import asdict

from site_builder import summary
from site_builder.maze import Maze
from site_builder.publish import addresses
from site_builder.publish.facts import AnswerFacts, Cover, Figure, MazeFacts, Picture, RunFacts
from site_builder.publish.jobs import Workspace
from site_builder.publish.loading import load_maze, trace_of
from site_builder.publish.specs import MazeSpec, RunSpec
from site_builder.render import export, physics
from site_builder.render.film import Film
from site_builder.render.frames import TEX_NAME, frame_name, latex
from site_builder.render.gif import write_gif
from site_builder.render.player import playing_speed, run_script
from site_builder.render.timeline import Frame, Style, key_steps, still_step, timeline, usual_pace
from site_builder.render.tree import search_tree
from site_builder.solvers import SOLVERS, fields
from site_builder.solvers.grid import Grid, result_of
from site_builder.solvers.recorder import record
from site_builder.solvers.searches import breadth_first, dijkstra
from site_builder.solvers.sweeps import ITERATIONS
from site_builder.trace import Action, Steps, Trace, unsolved
from site_builder.writeups.schema import StyleKeys

MAX_SOURCE = 20_000  # Characters shown on a maze's page.
MAX_PRINTED, MAX_TRIED = 513, 201  # Blocks a side.
PLOTTED_SWEEPS = 3000
THUMBNAIL = Style(size=380, max_frames=60, pace=70)


def _still(work: Workspace, address: str, film: Film, step: int = 0) -> Picture:
    work.write(address, film.png())
    return Picture(address, film.layout.width, film.layout.height, step)


def _drawn(work: Workspace, address: str, film: Film, step: int) -> Picture:
    film.advance(step)
    return _still(work, address, film, step)


def _vector(work: Workspace, address: str, svg: str) -> Picture:
    work.write(address, svg)
    width, height = re.findall(r'"([\d.]+)"', svg[:200])[:2]
    return Picture(address, round(float(width)), round(float(height)))


def _sheet(work: Workspace, address: str, trace: Trace) -> Picture | None:
    if max(trace.maze.walls.shape) > MAX_PRINTED:
        return None
    return _vector(work, address, export.figure([trace], ".svg", Style()).decode())


def _animated(
    work: Workspace,
    address: str,
    film: Film,
    frames: Sequence[Frame],
    loop: bool = True,
    on_frame: Callable[[int], None] = lambda step: None,
) -> Picture:
    """`on_frame` sees the film at each frame, so stills cost no second pass."""

    def watched() -> Iterator[Frame]:
        for frame in frames:
            yield frame
            on_frame(frame.step)

    write_gif(file := BytesIO(), film, watched(), loop)
    work.write(address, file.getvalue())
    return Picture(address, film.layout.width, film.layout.height)


def survey(work: Workspace, name: str, spec: MazeSpec) -> MazeFacts:
    """All that can be said and shown of a maze without solving it."""
    maze, folder = load_maze(work, spec), addresses.maze_folder(name)
    bare = unsolved(maze)
    script = f"{folder}/maze.js" if max(maze.walls.shape) <= MAX_TRIED else ""
    if script:
        work.write(script, run_script(bare, script))
    return MazeFacts(
        maze.rows,
        maze.cols,
        maze.is_lattice,
        maze.costs is not None,
        _loops(maze),
        maze.reading,
        maze.source if len(maze.source) <= MAX_SOURCE else "",
        _drawn(work, f"{folder}/maze.png", Film([bare], Style()), 0),
        script,
        _sheet(work, f"{folder}/worksheet.svg", bare),
    )


def _loops(maze: Maze) -> int:
    from scipy.ndimage import label

    regions = label(~maze.walls)[0]
    floor = regions == regions[maze.start]
    passages = np.count_nonzero(floor[1:] & floor[:-1]) + np.count_nonzero(
        floor[:, 1:] & floor[:, :-1]
    )
    return int(passages - np.count_nonzero(floor) + 1)


def answer(work: Workspace, name: str, spec: MazeSpec) -> AnswerFacts:
    """The answer key: the best route, with none of the search that found it."""
    maze = load_maze(work, spec)

    def best_route(grid: Grid) -> Steps:
        yield Action("the best route"), grid.start
        return result_of((dijkstra if grid.costs else breadth_first)(grid))

    trace = record(maze, replace(SOLVERS["bfs"], title="Answer"), best_route(Grid(maze)))
    key = _sheet(work, f"{addresses.maze_folder(name)}/answers.svg", trace)
    return AnswerFacts(bool(len(trace.route)), summary.headline(trace), key)


def cover(work: Workspace, name: str, spec: MazeSpec, run: RunSpec | None) -> Cover:
    maze, base = load_maze(work, spec), f"{addresses.maze_folder(name)}/thumb"
    traces = [trace_of(work, maze, run) if run else unsolved(maze)]
    film = Film(traces, THUMBNAIL, bare=True)
    animation = _animated(work, f"{base}.gif", film, timeline(traces, THUMBNAIL)) if run else None
    return Cover(_drawn(work, f"{base}.png", film, len(traces[0])), animation)


def run_files(
    work: Workspace, name: str, spec: MazeSpec, run: RunSpec, all_frames: bool
) -> RunFacts:
    trace = trace_of(work, load_maze(work, spec), run)
    base, style = addresses.run_base(name, run.id), Style()
    film, frames = Film([trace], style), timeline([trace], style)
    keys = key_steps(frames)
    kept = {
        step: frame_name(n)
        for n, step in enumerate([f.step for f in frames] if all_frames else keys)
    }
    folder = addresses.frames_folder(name, run.id)
    with ZipFile(archive := BytesIO(), "w") as bundle:

        def keep(step: int) -> None:
            if step in kept:
                work.write(f"{base}/{kept[step]}", png := film.png())
                if all_frames:
                    bundle.writestr(_zip_entry(f"{folder}/{kept[step]}"), png)
                if step == len(trace):
                    is_whole = film.layout.panels[0].geometry.reduce == 1
                    work.write(
                        f"{base}.png", png if is_whole else export.figure([trace], ".png", style)
                    )

        gif = _animated(work, f"{base}.gif", film, frames, on_frame=keep)
        bundle.writestr(
            _zip_entry(f"{folder}/{TEX_NAME}"), latex(folder, len(frames), usual_pace(frames))
        )
    if all_frames:
        work.write(f"{base}/frames.zip", archive.getvalue())
    work.write(f"{base}/trace.js", run_script(trace, f"{base}/trace.js"))
    return RunFacts(
        id=run.id,
        label=run.label,
        solver=run.solver,
        base=base,
        outcome=trace.outcome,
        headline=summary.headline(trace),
        moves=summary.moves(trace),
        room_moves=summary.room_moves(trace),
        cost=summary.cost(trace),
        visited=trace.visited,
        steps=len(trace),
        width=gif.width,
        height=gif.height,
        options=dict(run.options),
        verdict=trace.verdict,
        remarks=summary.remarks(trace),
        key_frames=[(f"{base}/{kept[step]}", step) for step in keys],
        studies=dict(_studies(work, base, trace, dict(run.options))),
        frame_count=len(frames) if all_frames else 0,
        pace=usual_pace(frames),
    )


def _zip_entry(name: str) -> ZipInfo:
    entry = ZipInfo(name)  # With a fixed date, so that builds repeat exactly.
    entry.external_attr, entry.create_system = 0o644 << 16, 3
    return entry


def _studies(
    work: Workspace, base: str, trace: Trace, options: dict[str, str]
) -> Iterator[tuple[str, Picture]]:
    if tree := search_tree(trace):
        yield "tree", _vector(work, f"{base}/tree.svg", tree)
    wanted = trace.solver.studies if trace.snapshots else ()
    if "current" in wanted:
        film = Film([trace], Style(view="current"))
        yield "current", _drawn(work, f"{base}/current.png", film, trace.snapshots[-1].step)
    if "equipotentials" in wanted and (lines := physics.equipotentials(trace)):
        yield "equipotentials", _still(work, f"{base}/equipotentials.png", lines)
    if "residuals" in wanted:
        grid, walls = Grid(trace.maze), options.get("walls", "insulating").strip().lower()
        series = {
            title: list(fields.residuals(grid, iteration, walls, PLOTTED_SWEEPS))
            for iteration, title in ITERATIONS.items()
        }
        yield "residuals", _vector(work, f"{base}/residuals.svg", physics.residual_plot(series))


def figure(
    work: Workspace, base: str, spec: MazeSpec, runs: list[RunSpec], show: str, keys: StyleKeys
) -> Figure:
    maze, style = load_maze(work, spec), Style(**asdict(keys))
    traces = [trace_of(work, maze, run) for run in runs] or [unsolved(maze)]
    film, frames = Film(traces, style), timeline(traces, style)
    animation, strip, scripts = None, [], []
    if show in ("gif", "compare"):
        animation = _animated(work, f"{base}.gif", film, frames, style.loop)
    elif show == "filmstrip":
        strip = [_drawn(work, f"{base}-{step}.png", film, step) for step in key_steps(frames)]
    elif show == "player":
        for number, trace in enumerate(traces):
            work.write(address := f"{base}-{number}.js", run_script(trace, address))
            scripts.append((address, trace.solver.title))
    step = still_step(traces, style) if show == "still" else frames[-1].step
    told = [
        f"{trace.solver.title}, "
        + (summary.headline(trace) if step >= len(trace) else f"at step {step} of {len(trace)}")
        for trace in traces[: len(runs)]
    ]
    description = f"A maze of {maze.rows} by {maze.cols} blocks" + "".join(f". {t}" for t in told)
    still = _drawn(work, f"{base}.png", film, step)
    playing = frames[0].step, frames[-1].step, playing_speed(frames), style.view
    return Figure(show, description, still, animation, strip, scripts, *playing)
