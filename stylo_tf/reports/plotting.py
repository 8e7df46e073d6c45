"""What all plots share. They are SVG text, and the same result gives the same bytes."""

import io
import warnings
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ParamSpec

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

Arguments = ParamSpec("Arguments")

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "stylo-tf",
    "text.parse_math": False,
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}
GREY = "#9aa3b2"
MARKERS = "os^Dv"
_LONGEST_LABEL = 36


def svg(draw: Callable[Arguments, Axes]) -> Callable[Arguments, str]:
    @wraps(draw)
    def render(*args: Arguments.args, **kwargs: Arguments.kwargs) -> str:
        stream = io.StringIO()
        with mpl.rc_context(_STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph")  # The viewer's fonts draw the text, not Matplotlib's.
            figure: Any = draw(*args, **kwargs).figure
            figure.savefig(stream, format="svg", bbox_inches="tight", metadata={"Date": None, "Creator": None})
        return stream.getvalue()

    return render


def new_axes(width: float, height: float, **labels: Any) -> Axes:
    return Figure((width, height)).add_subplot(**labels)


def label(name: str, longest: int = _LONGEST_LABEL) -> str:
    name = "".join(letter if letter.isprintable() else "?" for letter in name)
    return name if len(name) <= longest else name[: longest - 1] + "…"


def legend(axes: Axes, handles: Sequence[Any], names: Sequence[str]) -> None:
    axes.legend(handles, list(map(label, names)), loc="upper left", bbox_to_anchor=(1, 1), ncols=len(names) // 26 + 1)
