"""Lists every job of a site, stage by stage. Hiding a solution is leaving its jobs out."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from msgspec.structs import asdict

from site_builder.errors import Problem, plural
from site_builder.publish import addresses, pages, pictures
from site_builder.publish.catalogue import Catalogue
from site_builder.publish.entries import MazePage, Page
from site_builder.publish.facts import (
    AnswerFacts,
    Card,
    Cover,
    Figure,
    MazeCard,
    MazeFacts,
    Prose,
    Result,
    RunFacts,
    Site,
)
from site_builder.publish.figures import build_figures
from site_builder.publish.jobs import Job, Origin
from site_builder.publish.links import Linker, Reference
from site_builder.publish.runner import Runner
from site_builder.publish.sources import Source, Sources

_THEME = Origin("")


class Made(NamedTuple):
    contents: str
    warnings: list[Problem]


@dataclass
class Solved:
    page: MazePage
    facts: MazeFacts
    card: MazeCard
    answer: AnswerFacts | None = None
    runs: list[RunFacts] = field(default_factory=list)


def make_site(sources: Sources, runner: Runner, today: date, drafts: bool) -> Made:
    catalogue = Catalogue(sources, runner, today, drafts)
    readable = [maze for maze in catalogue.mazes if maze.spec]
    jobs = [Job(pictures.survey, (maze.slug, maze.spec), maze.origin, 15) for maze in readable]
    surveyed = zip(readable, runner.run("reading mazes", jobs), strict=True)
    figures = build_figures(catalogue, [*catalogue.pages, *catalogue.mazes])
    mazes = _solve(runner, [(maze, facts) for maze, facts in surveyed if facts])

    linker = Linker(catalogue)
    templates = sources.within("templates")
    static = [source for source in templates if source.name.startswith(f"templates/{pages.STATIC}")]
    config = catalogue.config
    has_lessons = any(page.address != addresses.GALLERY for page in catalogue.pages)
    site = Site(config.title, config.description, config.language, config.base_url, has_lessons)
    look = pages.Look(site, tuple(source for source in templates if source not in static))
    planner = _PagePlanner(catalogue, mazes, figures, linker, look)
    copies = [Job(pages.copy, (source,), Origin(source.name), 1) for source in catalogue.copies]
    results = runner.run(
        "writing pages", [Job(pages.assets, (static,), _THEME), *planner.jobs(), *copies]
    )
    for urls in filter(None, results):
        linker.references += [
            _in_templates(sources, look.overrides, *url)
            for url in urls.items()
            if url[0] not in runner.files
        ]
    _check(catalogue, linker)

    runs = sum(len(maze.runs) for maze in mazes)
    counts = [(len(mazes), "maze"), (runs, "run"), (len(planner.lessons), "page")]
    return Made(", ".join(plural(*count) for count in counts), linker.warnings)


def _solve(runner: Runner, mazes: list[tuple[MazePage, MazeFacts]]) -> list[Solved]:
    """Once there is a problem, only the runs that could reveal another are worth the wait."""
    is_doomed, plans = bool(runner.problems), []
    for maze, facts in mazes:
        weight = 60 + facts.rows * facts.cols / 300
        shown = [] if maze.withheld else [run for run in maze.runs if run.file or not is_doomed]
        inputs, all_frames = (maze.slug, maze.spec), maze.document.runs.frames == "all"
        first = next((run for run in shown if not run.file), None)
        jobs: list[Job[Any]] = [Job(pictures.cover, (*inputs, first), maze.origin, weight)]
        if not maze.withheld:
            jobs.append(Job(pictures.answer, inputs, maze.origin, weight))
        for run in shown:
            group = run.file.name if run.file and run.solver else ""
            jobs.append(
                Job(pictures.run_files, (*inputs, run, all_frames), maze.origin, weight, group)
            )
        plans.append(jobs)
    results = iter(runner.run("solving", [job for jobs in plans for job in jobs]))
    solved = []
    for (maze, facts), jobs in zip(mazes, plans, strict=True):
        cover, *rest = islice(results, len(jobs))
        answer, runs = rest[0] if rest else None, list(filter(None, rest[1:]))
        if cover:
            solved.append(Solved(maze, facts, _card(maze, facts, cover, answer), answer, runs))
    return solved


def _card(maze: MazePage, facts: MazeFacts, cover: Cover, answer: AnswerFacts | None) -> MazeCard:
    return MazeCard(
        **asdict(maze.card),
        name=maze.slug,
        collection=posixpath.dirname(maze.name),
        rows=facts.rows,
        cols=facts.cols,
        is_lattice=facts.is_lattice,
        has_loops=facts.loops > 0,
        is_solvable=answer.is_solvable if answer else None,
        withheld=maze.withheld,
        cover=cover,
    )


class _PagePlanner:
    def __init__(
        self,
        catalogue: Catalogue,
        mazes: list[Solved],
        figures: dict[str, list[Figure]],
        linker: Linker,
        look: pages.Look,
    ) -> None:
        self.catalogue, self.mazes, self.figures = catalogue, mazes, figures
        self.linker, self.look = linker, look
        self.lessons = [page for page in catalogue.pages if page.address != addresses.GALLERY]

    def jobs(self) -> Iterator[Job[Any]]:
        yield from self._lesson_jobs()
        yield from self._maze_jobs()
        yield from self._solver_jobs()
        yield from self._site_jobs()

    def _page(
        self, template: str, address: str, origin: Origin = _THEME, **context: Any
    ) -> Job[Any]:
        return Job(pages.page, (self.look, template, address, context), origin, 2)

    def _prose(self, page: Page, row: list[Card] | None = None, index: int = 0) -> Prose:
        body, row = page.document.body, row or []
        previous, following = (
            row[n] if 0 <= n < len(row) else None for n in (index - 1, index + 1)
        )
        figures = self.figures[page.address]
        return Prose(
            self.linker.linked(page), body.headings, figures, body.marker, previous, following
        )

    def _lesson_jobs(self) -> Iterator[Job[Any]]:
        cards = [lesson.card for lesson in self.lessons]
        for index, lesson in enumerate(self.lessons):
            prose = self._prose(lesson, cards, index)
            context = {"page": cards[index], "lessons": cards, "prose": prose}
            yield self._page("page.html", lesson.address, lesson.origin, **context)

    def _maze_jobs(self) -> Iterator[Job[Any]]:
        cards = [maze.page.card for maze in self.mazes]
        for index, maze in enumerate(self.mazes):
            origin, prose = maze.page.origin, self._prose(maze.page, cards, index)
            context = {
                "maze": maze.card,
                "facts": maze.facts,
                "answer": maze.answer,
                "runs": maze.runs,
            }
            yield Job(pages.maze_page, (self.look, {**context, "prose": prose}), origin, 3)
            used = {run.solver for run in maze.runs}
            solvers = {
                solver.name: solver for solver in self.catalogue.solvers if solver.name in used
            }
            yield Job(
                pages.run_pages, (self.look, *context.values(), solvers), origin, 2 * len(maze.runs)
            )

    def _solver_jobs(self) -> Iterator[Job[Any]]:
        solvers = self.catalogue.solvers
        rows = [
            (Card(m.card.address, m.card.title), [_result(run) for run in m.runs])
            for m in self.mazes
            if m.runs
        ]
        yield self._page("solvers.html", addresses.SOLVER_TABLE, solvers=solvers, rows=rows)
        for solver in solvers:
            runs = [
                (card, run)
                for card, results in rows
                for run in results
                if run.solver == solver.name
            ]
            address = addresses.solver_page(solver.name)
            yield self._page("solver.html", address, solver=solver, solvers=solvers, runs=runs)

    def _site_jobs(self) -> Iterator[Job[Any]]:
        home = next((p for p in self.catalogue.pages if p.address == addresses.GALLERY), None)
        yield self._page(
            "index.html",
            addresses.GALLERY,
            home.origin if home else _THEME,
            heading=home.document.page.title if home else "",
            prose=home and self._prose(home),
            lessons=[lesson.card for lesson in self.lessons],
            mazes=[maze.card for maze in self.mazes],
        )
        yield self._page("404.html", addresses.NOT_FOUND)

        texts = [
            (p.card, p.document.body.words) for p in [*self.lessons, *(m.page for m in self.mazes)]
        ]
        texts += [
            (Card(addresses.solver_page(s.name), s.title, tags=[s.name]), s.idea)
            for s in self.catalogue.solvers
        ]
        entries = [
            (
                quote(card.address),
                card.title,
                card.tags,
                words if words.startswith(card.description[:-1]) else f"{card.description} {words}",
            )
            for card, words in texts
        ]
        yield Job(pages.search_index, (entries,), _THEME)
        if self.look.site.base_url:
            listed = [
                addresses.GALLERY,
                addresses.SOLVER_TABLE,
                *(card.address for card, _ in texts),
            ]
            listed += [f"{run.base}.html" for maze in self.mazes for run in maze.runs]
            yield self._page("sitemap.xml", "sitemap.xml", addresses=listed)


def _result(run: RunFacts) -> Result:
    return Result(*(getattr(run, name) for name in Result.__struct_fields__))


def _in_templates(
    sources: Sources, templates: tuple[Source, ...], address: str, written: str
) -> Reference:
    """A URL that leads nowhere, at the line of the template that mentions it."""
    for template in templates:
        path = Path(addresses.on_disk(sources.root, template.name))
        for number, line in enumerate(path.read_bytes().splitlines(), 1):
            if posixpath.basename(address).encode() in line:
                return Reference(address, "", address, template.name, number)
    return Reference(address, "", written, "", None)


def _check(catalogue: Catalogue, linker: Linker) -> None:
    runner = catalogue.runner
    runner.check_folders()
    # With problems already, some outputs were skipped, and links to those are not at fault.
    skipped = tuple(
        addresses.maze_folder(maze.slug) + "/" for maze in catalogue.mazes if runner.problems
    )
    planned = {page.address for page in catalogue.pages}
    from_pages = {
        reference.address
        for reference in linker.references
        if reference.file.startswith("content/")
    }
    linker.references = [r for r in linker.references if r.file or r.address not in from_pages]

    def read(address: str) -> bytes | None:
        return (
            runner.output.read(address, runner.files[address]) if address in runner.files else None
        )

    runner.problems += linker.broken(
        runner.files, read, lambda a: a.startswith(skipped) or a in planned
    )
