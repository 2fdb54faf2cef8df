"""Reads a site's sources into the mazes and pages that it has."""

import posixpath
import re
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from site_builder.coursework.own_solvers import describe
from site_builder.errors import InputError, Problem, did_you_mean
from site_builder.publish import addresses
from site_builder.publish.config import Config, add_solvers, read_config
from site_builder.publish.facts import Card, SolverFacts
from site_builder.publish.jobs import Job, Origin, Workspace
from site_builder.publish.runner import Runner
from site_builder.publish.sources import Source, Sources
from site_builder.publish.specs import MazeSpec, RunReader, RunSpec, listed, maze_spec, release_date
from site_builder.solvers import SOLVERS
from site_builder.solvers.settings import option_names
from site_builder.trace import Solver
from site_builder.writeups.document import Body, Document
from site_builder.writeups.schema import MazeKeys, PageKeys, RunKeys

MARKDOWN = re.compile(r".*\.(md|markdown)", re.IGNORECASE)
_MAX_DESCRIPTION = 160


@dataclass
class Page:
    name: str
    address: str
    origin: Origin
    document: Document

    @property
    def card(self) -> Card:
        keys, words = self.document.page, self.document.body.words
        plain = re.sub(r"[-_]+", " ", posixpath.basename(self.name))
        if len(words) > _MAX_DESCRIPTION:
            words = words[:_MAX_DESCRIPTION].rsplit(" ", 1)[0].rstrip(",;:.") + "…"
        title = keys.title or plain[:1].upper() + plain[1:]
        return Card(self.address, title, keys.description or words, listed(keys.tags))

    @property
    def rank(self) -> tuple[bool, float, list[str]]:
        """By `order`, then by name, with 2 before 10."""
        order = self.document.page.order
        parts = re.split(r"(\d+)", self.name.casefold())
        return order is None, order or 0, [p.zfill(12) if p.isdigit() else p for p in parts]


@dataclass
class MazePage(Page):
    file: Source | None = None
    spec: MazeSpec | None = None  # None if its settings are wrong.
    runs: list[RunSpec] = field(default_factory=list)
    withheld: str = ""

    @property
    def slug(self) -> str:
        return addresses.slug(self.name)


class Catalogue:
    """Mistakes go to the runner's `problems`, and the rest is still read, to find them all."""

    def __init__(self, sources: Sources, runner: Runner, today: date, drafts: bool) -> None:
        self.sources, self.runner, self.today = sources, runner, today
        self.problems = runner.problems
        self.problems += sources.problems
        self.config, origin = read_config(sources.root, self.problems)
        self.run_reader = RunReader(sources, self.problems)
        self.solvers = self._read_solvers(self.config, origin)
        self.usual_runs = self.run_reader.solver_runs(self.config.solvers, origin, "solvers")

        content = sources.within("content")
        pages, write_ups = self._read_documents([s for s in content if MARKDOWN.fullmatch(s.name)])
        mazes = [self._settled(maze) for maze in write_ups]
        # A solution that a write-up names is published as a run, or not at all.
        named = {source.digest for source in sources.named_files}
        mazes = self._with_files(mazes, {source.name for source in sources.named_files})
        self.copies = [
            s for s in content if not MARKDOWN.fullmatch(s.name) and s.digest not in named
        ]
        for source in self.copies:
            if source.name.lower().endswith(".md.txt"):
                cause = "this would be copied as it is, and its settings ignored"
                self.problems.append(Problem(cause, "take .txt off its name", source.name))

        self.drafts = [p for p in (*pages, *mazes) if p.document.page.draft and not drafts]
        omitted = set(map(id, self.drafts))
        self.pages = sorted((p for p in pages if id(p) not in omitted), key=lambda p: p.rank)
        self.mazes = sorted(
            (maze for maze in mazes if id(maze) not in omitted),
            key=lambda maze: (posixpath.dirname(maze.name).casefold(), maze.rank),
        )

    def _read_solvers(self, config: Config, origin: Origin) -> list[SolverFacts]:
        reader, facts = self.run_reader, list(map(_solver_facts, SOLVERS.values()))
        reader.solvers |= SOLVERS
        for name in config.solver_files:
            try:
                source = self.sources.named(posixpath.normpath(name.replace("\\", "/")))
                (own,) = self.runner.run("reading", [Job(_own_solvers, (source,), Origin(name))])
                stand_ins = [
                    Solver(s.name, None, s.title, options=tuple(s.options)) for s in own or []
                ]
                add_solvers(reader.solvers, stand_ins, name)
                reader.files |= {solver.name: source for solver in stand_ins}
                facts += own or []
            except InputError as error:
                here = Origin(origin.file, {"": origin.lines.get("solver_files", 1)})
                self.problems += here.problems(error)
        return facts

    def _read_documents(self, files: list[Source]) -> tuple[list[Page], list[MazePage]]:
        names = [addresses.stem(source.name.partition("/")[2]) for source in files]
        kinds = [name.lower().startswith("mazes/") for name in names]
        jobs = [
            Job(_document, (s, kind), Origin(s.name), 12)
            for s, kind in zip(files, kinds, strict=True)
        ]
        pages, mazes = [], []
        for source, name, is_write_up, document in zip(
            files, names, kinds, self.runner.run("reading", jobs), strict=True
        ):
            document = document or _blank([Problem("", "", option="*")])
            self.problems += [problem for problem in document.problems if problem.cause]
            origin = Origin(source.name, document.lines | {"": 1})
            if is_write_up:
                name = name.partition("/")[2]
                mazes.append(MazePage(name, "", origin, document))
            else:
                address = "index" if name.lower() == "index" else addresses.slug(name)
                pages.append(Page(name, f"{address}.html", origin, document))
        return self._distinct(pages), mazes

    def _settled(self, maze: MazePage) -> MazePage:
        """With its runs and its release date."""
        keys, reader = maze.document.runs, self.run_reader
        maze.runs = self.usual_runs
        if keys.solvers is not None:
            maze.runs = reader.solver_runs(keys.solvers, maze.origin, "solvers")
        maze.runs = maze.runs + reader.submissions(keys.submissions, maze.origin, maze.runs)
        try:
            release = release_date(keys.solutions)
            if release > self.today:
                when = f"appear on {release.day} {release:%B %Y}"
                maze.withheld = f"Solutions {'are hidden' if release == date.max else when}."
        except InputError as error:
            self.problems += maze.origin.problems(error)
        return maze

    def _with_files(self, write_ups: list[MazePage], named: set[str]) -> list[MazePage]:
        """Every maze, each file paired with its write-up if it has one."""
        for maze in write_ups:
            maze.address = addresses.maze_page(addresses.slug(maze.name))
        waiting = {addresses.folded(maze.address): maze for maze in self._distinct(write_ups)}
        mazes = []
        for file in self.sources.within("mazes"):
            name = addresses.stem(file.name.partition("/")[2])
            if file.name in named or posixpath.basename(name).upper() in (
                "README",
                "LICENSE",
                "LICENCE",
            ):
                continue
            if MARKDOWN.fullmatch(file.name):
                remedy = f"move it to content/{file.name}"
                self.problems.append(Problem("write-ups do not go in mazes/", remedy, file.name))
                continue
            address = addresses.maze_page(addresses.slug(name))
            mazes.append(
                MazePage(name, address, Origin(file.name), _blank([]), file, runs=self.usual_runs)
            )
        mazes = self._distinct(mazes)
        for index, bare in enumerate(mazes):
            if addresses.folded(bare.address) in waiting:
                maze = waiting.pop(addresses.folded(bare.address))
                maze.name, maze.address, maze.file, mazes[index] = (
                    bare.name,
                    bare.address,
                    bare.file,
                    maze,
                )
        names = [maze.name for maze in mazes]
        return [self._with_spec(maze, names) for maze in [*mazes, *waiting.values()]]

    def _with_spec(self, maze: MazePage, names: list[str]) -> MazePage:
        document = maze.document
        if any(p.option in ("*", *MazeKeys.__struct_fields__) for p in document.problems):
            return maze  # Reading it without those settings would only add false alarms.
        try:
            if maze.file or document.maze.generate:
                maze.spec = maze_spec(document.maze, maze.file)
            else:
                cause = f"there is no maze mazes/{maze.name}.* for this write-up"
                remedy = "name it after its maze, or add `generate`"
                remedy += f"; {did_you_mean(maze.name, names)}" if names else ""
                self.problems.append(Problem(cause, remedy, maze.origin.file, 1))
        except InputError as error:
            self.problems += maze.origin.problems(error)
        return maze

    def _distinct(self, pages: "list[P]") -> "list[P]":
        first: dict[str, P] = {}
        for page in pages:
            other = first.setdefault(addresses.folded(page.address), page)
            if other is not page:
                cause = f"this and {other.origin.file} would both be at {other.address}"
                self.problems.append(Problem(cause, "rename one of them", page.origin.file))
        return list(first.values())


P = TypeVar("P", bound=Page)


def _blank(problems: list[Problem]) -> Document:
    return Document(PageKeys(), MazeKeys(), RunKeys(), {}, Body(), [], problems)


def _document(work: Workspace, source: Source, is_write_up: bool) -> Document:
    from site_builder.writeups import reader

    return reader.read_document(work.read(source, reader.MAX_BYTES), source.name, is_write_up)


def _own_solvers(work: Workspace, source: Source) -> list[SolverFacts]:
    return list(map(_solver_facts, describe(str(work.path(source).absolute()))))


def _solver_facts(solver: Solver) -> SolverFacts:
    told = {name: str(getattr(solver, name)) for name in SolverFacts.__struct_fields__[:-1]}
    return SolverFacts(**told, options=option_names(solver))
