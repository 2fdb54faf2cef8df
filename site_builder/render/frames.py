"""Numbered PNG frames, and the LaTeX that plays them."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from site_builder.errors import refuse
from site_builder.files import os_problem, replacing
from site_builder.render.film import Film
from site_builder.render.timeline import Frame, usual_pace

TEX_NAME = "frames.tex"
_TEX_ESCAPES = str.maketrans(
    {symbol: "\\" + symbol for symbol in "&%$#_{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\\": r"\textbackslash{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\texttt{\char34}"}
)


def frame_name(number: int) -> str:
    return f"frame-{number:04}.png"


def latex(folder: str, count: int, pace: int, loop: bool = True, caption: str = "") -> str:
    """A call to the `animate` package that plays the frames in a folder."""
    rate = 1000 / pace
    options = ["controls", "autoplay", *(["loop"] if loop else []), "keepaspectratio"]
    options += [r"width=\linewidth", r"height=0.72\textheight"]
    lines = [
        r"% In the preamble: \usepackage{graphicx,animate}",
        r"\begin{center}",
        rf"\animategraphics[{','.join(options)}]{{{rate:.4g}}}"
        f"{{{folder}/frame-}}{{0000}}{{{count - 1:04}}}",
        *(
            [rf"\par{{\small {' '.join(caption.split()).translate(_TEX_ESCAPES)}}}"]
            if caption
            else []
        ),
        r"\end{center}",
    ]
    return "\n".join(lines) + "\n"


def write_folder(folder: Path, film: Film, frames: Sequence[Frame], loop: bool) -> None:
    """Write frames and their LaTeX, and take away any later frames of a longer export."""
    name = folder.name if folder.is_absolute() else folder.as_posix()
    if unfit := re.search(r'[%#{}\\^~$"\x00-\x1f]', name):
        cause = f"LaTeX cannot load frames from a folder with `{unfit[0]}` in its name"
        raise refuse(cause, "choose another name", str(folder))
    for number, frame in enumerate(frames):
        film.advance(frame.step)
        with replacing(folder / frame_name(number)) as file:
            file.write(film.png())
    with replacing(folder / TEX_NAME) as file:
        file.write(os.fsencode(latex(name, len(frames), usual_pace(frames), loop)))
    try:
        for old in folder.glob("frame-[0-9][0-9][0-9][0-9].png"):
            if int(old.stem[-4:]) >= len(frames):
                old.unlink()
    except OSError as error:
        raise os_problem(error, folder) from None
