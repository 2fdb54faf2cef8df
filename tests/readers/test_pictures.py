import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps


def draw(walls, wall, floor, ink="black"):
    sizes = [[(wall, floor)[at % 2] for at in range(side)] for side in walls.shape]
    mask = Image.fromarray(walls.repeat(sizes[0], axis=0).repeat(sizes[1], axis=1))
    picture = Image.new("RGB", mask.size, "white")
    picture.paste(ink, mask=mask)
    return picture


def saved(picture, form="PNG"):
    file = io.BytesIO()
    picture.save(file, form)
    return file.getvalue()


def scaled(picture, by):
    return picture.resize((round(picture.width * by), round(picture.height * by)))


def labelled(picture):
    picture = ImageOps.expand(picture, 50, "white")
    ImageDraw.Draw(picture).text((60, 15), "Start here", fill="black", font_size=18)
    return picture


def plotted(picture):
    """As `imshow` draws it: axes over the edge of the cells, and ticks and labels beyond."""
    ImageDraw.Draw(picture).rectangle((0, 0, picture.width - 1, picture.height - 1), None, "black")
    return labelled(picture)


def tinted(walls, ink, paper):
    return ImageOps.colorize(draw(walls, 12, 12).convert("L"), ink, paper)


def transparent(picture):
    clear = Image.new("RGBA", picture.size)
    clear.putalpha(ImageOps.invert(picture.convert("L")))
    return clear


PICTURES = {
    "a pixel per cell": lambda walls: saved(draw(walls, 1, 1).convert("1")),
    "blocks": lambda walls: saved(draw(walls, 9, 9), "BMP"),
    "hairlines": lambda walls: saved(draw(walls, 1, 11), "GIF"),
    "thick walls": lambda walls: saved(draw(walls, 10, 4)),
    "navy walls": lambda walls: saved(draw(walls, 3, 14, "navy")),
    "red walls": lambda walls: saved(draw(walls, 3, 14, "red")),
    "margin": lambda walls: saved(ImageOps.expand(draw(walls, 8, 8), 3, "white")),
    "labels": lambda walls: saved(labelled(draw(walls, 2, 18))),
    "transparent": lambda walls: saved(transparent(draw(walls, 2, 10))),
    "negative": lambda walls: saved(ImageOps.invert(draw(walls, 2, 14))),
    "axes": lambda walls: saved(plotted(draw(walls, 12, 12))),
    "axes, light walls": lambda walls: saved(plotted(tinted(walls, "white", "black"))),
    "yellow on purple": lambda walls: saved(labelled(tinted(walls, "#fde725", "#440154"))),
    "blue on black": lambda walls: saved(tinted(walls, "blue", "black")),
    "window": lambda walls: saved(ImageOps.expand(labelled(draw(walls, 2, 14)), 30, "dimgrey")),
    "brown jpeg": lambda walls: saved(tinted(walls, "saddlebrown", "wheat"), "JPEG"),
    "navy jpeg": lambda walls: saved(scaled(labelled(draw(walls, 2, 13, "navy")), 1.1), "JPEG"),
    "green jpeg": lambda walls: saved(labelled(draw(walls, 2, 13, "darkgreen")), "JPEG"),
    "16 bits": lambda walls: saved(Image.fromarray(np.where(walls, 900, 60000).astype("u2"))),
    "odd pitch": lambda walls: saved(scaled(draw(walls, 5, 5), 1.37)),
    "jpeg": lambda walls: saved(scaled(labelled(draw(walls, 2, 14)), 0.83), "JPEG"),
}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("paint", PICTURES.values(), ids=PICTURES)
def test_a_maze_runs_from_its_top_gap_to_its_bottom_gap(read, carve, paint, seed):
    walls = carve(8, 11, seed)
    walls[0, 5] = walls[16, 1] = False
    maze = read(paint(walls))
    assert (maze.walls.tolist(), maze.start, maze.goals) == (walls.tolist(), (0, 5), ((16, 1),))


@pytest.mark.parametrize("form", ["PNG", "JPEG"])
@pytest.mark.parametrize(("wall", "floor"), [(2, 18), (10, 10)])
def test_dots_mark_the_start_and_the_goal(read, carve, form, wall, floor):
    walls = carve(6, 7, 3)
    picture = draw(walls, wall, floor)
    for room, colour in ((5, "green"), (1, "red")):
        centre = 20 * room + wall + floor / 2
        ImageDraw.Draw(picture).circle((centre, centre), floor / 3, colour)
    maze = read(saved(picture, form))
    assert (maze.walls.tolist(), maze.start, maze.goals) == (walls.tolist(), (11, 11), ((3, 3),))


def test_a_route_drawn_in_is_floor(read):
    walls = np.ones((9, 5), dtype=bool)
    walls[:, 1] = walls[1, 2:4] = walls[5, 2:4] = False
    picture = draw(walls, 10, 10)
    ImageDraw.Draw(picture).line((15, 0, 15, 90), "red", 3)
    maze = read(saved(picture))
    assert (maze.walls.tolist(), maze.start, maze.goals) == (walls.tolist(), (0, 1), ((8, 1),))


def test_the_wall_option_is_a_shade(read, refusal, carve):
    walls = carve(4, 4, 0)
    data = saved(ImageOps.invert(draw(walls, 1, 1)))
    assert read(data, wall="light", start="1,1", goal="3,3").walls.tolist() == walls.tolist()
    assert refusal(data, wall="#").problems[0].option == "wall"


def test_walls_the_colour_of_the_page_need_the_option(read, refusal, carve):
    walls, ends = carve(6, 6, 0), {"start": "1,1", "goal": "3,3"}
    picture = tinted(walls, "white", "black")
    for data in (saved(picture), saved(plotted(picture))):
        assert "which shade is wall" in str(refusal(data, **ends))
        assert read(data, wall="light", **ends).walls.tolist() == walls.tolist()


def test_pictures_without_a_grid_are_refused(refusal, carve):
    rings = Image.new("L", (200, 200), "white")
    for radius in range(20, 100, 20):
        ImageDraw.Draw(rings).arc((99 - radius, 99 - radius, 99 + radius, 99 + radius), 30, 350, 0)
    tilted = draw(carve(8, 8, 0), 2, 14).rotate(7, expand=True, fillcolor="white")
    for picture in (rings, tilted):
        assert "upright grid" in str(refusal(saved(picture), start="1,1", goal="3,3"))
    assert "no walls" in str(refusal(saved(Image.new("L", (9, 9), "white"))))
    assert "damaged" in str(refusal(saved(tilted)[:200]))
