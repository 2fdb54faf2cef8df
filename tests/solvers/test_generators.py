import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import beside, distances

from site_builder import InputError, generate
from site_builder.generators import GENERATORS


def dead_ends(maze):
    return sum(len(beside(maze, cell)) == 1 for cell in distances(maze))


@pytest.mark.parametrize("algorithm", GENERATORS)
@given(st.integers(1, 9), st.integers(1, 9), st.integers(0, 999))
def test_every_maze_is_a_spanning_tree_of_its_rooms(algorithm, rows, cols, seed):
    maze = generate(algorithm, (rows, cols), seed)
    assert maze.walls.shape == (2 * rows + 1, 2 * cols + 1)
    assert len(distances(maze)) == (~maze.walls).sum() == 2 * rows * cols - 1


def test_seeds_repeat_without_touching_global_state():
    before = random.getstate()
    made = [{generate(a, "8x8", seed).walls.tobytes() for a in GENERATORS} for seed in (1, 1, 2)]
    assert made[0] == made[1]
    assert len(made[0] | made[2]) == 20
    assert random.getstate() == before


@pytest.mark.parametrize("algorithm", ["wilson", "aldous-broder"])
def test_random_walks_choose_evenly_among_the_15_trees_of_2_by_3_rooms(algorithm):
    counts = Counter(generate(algorithm, "2x3", seed).walls.tobytes() for seed in range(3000))
    assert len(counts) == 15
    assert all(150 < count < 250 for count in counts.values())


def test_each_has_its_known_texture():
    share = {name: dead_ends(generate(name, "30x30")) / 900 for name in GENERATORS}
    assert max(share["backtracker"], share["hunt-and-kill"]) < 0.13
    assert min(share["prim"], share["kruskal"], share["wilson"]) > 0.26
    assert not generate("sidewinder").walls[1, 1:-1].any()
    assert not generate("binary-tree").walls[1:-1, 1].any()


def test_braiding_opens_dead_ends():
    counts = [dead_ends(generate("prim", "12x12", 1, braid)) for braid in (0, 0.5, 1)]
    assert counts[0] > counts[1] > counts[2] == 0


@pytest.mark.parametrize(
    "arguments",
    [("primm",), ("prim", "0x4"), ("prim", "9999x2"), ("prim", "ten"), ("prim", "3x3", 0, 2)],
)
def test_bad_recipes_are_refused(arguments):
    with pytest.raises(InputError, match="fix: "):
        generate(*arguments)
