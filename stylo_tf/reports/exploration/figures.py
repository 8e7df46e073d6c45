"""Trees, maps and the plots of Zeta."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import PercentFormatter

from stylo_tf.exploration.counting import Matrix
from stylo_tf.exploration.results import Exploration
from stylo_tf.exploration.trees import Fork
from stylo_tf.exploration.zeta import Contrast
from stylo_tf.reports.plotting import GREY, MARKERS, label, legend, new_axes, svg

_MOST_NAMED_LEAVES, _MOST_NAMED_POINTS, _MOST_GROUPS, _LOADINGS, _BARS = 400, 150, 50, 40, 25
_COLOURS = ("C0", "C1", "C2", "C3", "C4", "C5", "C6", "#0a7f8c", "#8a8a00", "#444b57")
_MAP_INCHES, _POINT_FONT = (8.5, 6.5), 7


def _kinds(result: Exploration) -> list[str]:
    """What the colours stand for: groups if texts share them, or else clusters."""
    groups = [text.group or text.name for text in result.texts]
    return groups if 1 < len(set(groups)) < len(groups) else [f"Cluster {text.cluster}" for text in result.texts]


def _leaf_order(forks: Sequence[Fork], texts: int) -> list[int]:
    order, waiting = [], [texts + len(forks) - 1]
    while waiting:
        node = waiting.pop()
        order += [node] if node < texts else []
        waiting += [] if node < texts else reversed(forks[node - texts].children)
    return order


def _numbers(result: Exploration) -> dict[str, int]:
    """Colours go in the order of the dendrogram's leaves, so that neighbouring groups differ."""
    kinds, order = _kinds(result), _leaf_order(result.dendrogram, len(result.texts))
    return {kind: at for at, kind in enumerate(dict.fromkeys(kinds[leaf] for leaf in order))}


@svg
def tree_plot(result: Exploration, forks: Sequence[Fork], scale: str | None) -> Axes:
    """With no `scale`, heights mean nothing, and forks show their support instead."""
    count, kinds = len(result.texts), _kinds(result)
    axes = new_axes(6.5, float(np.clip(0.17 * count, 2, 0.17 * _MOST_NAMED_LEAVES)), xlabel=scale)
    order = _leaf_order(forks, count)
    places, heights, lines = np.argsort(order).tolist(), [0.0] * count + [fork.height for fork in forks], []
    for fork in forks:
        rows = [places[child] for child in fork.children]
        lines += [[(heights[child], places[child]), (fork.height, places[child])] for child in fork.children]
        lines.append([(fork.height, min(rows)), (fork.height, max(rows))])
        places.append((min(rows) + max(rows)) / 2)
        if scale is None and fork is not forks[-1] and count <= _MOST_NAMED_LEAVES:
            axes.text(fork.height, places[-1], f"{fork.support:.0%} ", fontsize=6.5, ha="right", va="bottom")
    axes.add_collection(LineCollection(lines, colors=GREY, linewidths=1))
    axes.set(xlim=(1.02 * max(heights) or 1, 0), ylim=(count - 0.5, -1), yticks=[])
    numbers = _numbers(result)
    for row, leaf in enumerate(order if count <= _MOST_NAMED_LEAVES else []):
        colour = _COLOURS[numbers[kinds[leaf]] % len(_COLOURS)]
        axes.text(0, row, " " + label(result.texts[leaf].name, 64), color=colour, fontsize=8, va="center")
    axes.spines.left.set_visible(False)
    if scale is None:
        axes.set_axis_off()
    return axes


def _name_points(axes: Axes, points: Matrix, names: Sequence[str], colours: Sequence[str]) -> None:
    """Each name takes the first free side of its point, or is left out: overlapping names are of no use."""
    size = np.array(_MAP_INCHES) * 72 * axes.get_position().size
    low, high = np.array([axes.get_xlim(), axes.get_ylim()]).T
    centres = (points - low) / (high - low) * size
    taken = np.hstack([centres - 2, centres + 2])
    for point, centre, name, colour in zip(points, centres, names, colours, strict=True):
        box = np.array([0.62 * len(name), 1]) * _POINT_FONT
        sides = [(5, -3), (-5 - box[0], -3), (-box[0] / 2, 4), (-box[0] / 2, -11), (3, 4), (3, -11)]
        for side in sides:
            corner = centre + side
            inside = corner[0] >= 0 and corner[0] + box[0] <= size[0]
            if inside and not ((corner < taken[:, 2:]) & (corner + box > taken[:, :2])).all(axis=1).any():
                taken = np.vstack([taken, [*corner, *(corner + box)]])
                middle = side[0] + box[0] / 2, side[1]
                style: dict[str, Any] = {"fontsize": _POINT_FONT, "color": colour, "ha": "center", "va": "bottom"}
                axes.annotate(name, point, middle, textcoords="offset points", **style)
                break


def _short_names(result: Exploration) -> list[str]:
    """Less the group, which the legend gives."""
    rests = (text.name.removeprefix(text.group).lstrip("_/ ") for text in result.texts)
    return [
        label(rest if rest[:1].isalpha() else text.name, 22) for rest, text in zip(rests, result.texts, strict=True)
    ]


@svg
def map_plot(result: Exploration, points: Matrix, axis_names: Sequence[str]) -> Axes:
    axes = new_axes(*_MAP_INCHES, xlabel=axis_names[0], ylabel=axis_names[1])
    kinds, numbers = _kinds(result), _numbers(result)
    colours, handles = [_COLOURS[numbers[kind] % len(_COLOURS)] for kind in kinds], []
    for kind, at in numbers.items():
        own, marker = points[np.array(kinds) == kind], MARKERS[at // len(_COLOURS) % len(MARKERS)]
        handles.append(axes.scatter(own[:, 0], own[:, 1], color=_COLOURS[at % len(_COLOURS)], marker=marker, s=24))
    axes.margins(0.1)
    if len(points) <= _MOST_NAMED_POINTS:
        names = [label(name, 22) for name in result.names] if kinds[0].startswith("Cluster ") else _short_names(result)
        _name_points(axes, points, names, colours)
    if len(numbers) <= _MOST_GROUPS:
        legend(axes, handles, list(numbers))
    return axes


@svg
def loadings_plot(result: Exploration, axis_names: Sequence[str]) -> Axes:
    axes = new_axes(*_MAP_INCHES, xlabel=axis_names[0], ylabel=axis_names[1], xlim=(-1.1, 1.1), ylim=(-1.1, 1.1))
    loadings = result.pca.loadings
    ends = np.argsort(-np.hstack([loadings, -loadings]), axis=0, kind="stable")[: _LOADINGS // 2]
    shown = list(dict.fromkeys(ends.ravel().tolist()))
    axes.axhline(0, color=GREY, lw=0.6)
    axes.axvline(0, color=GREY, lw=0.6)
    axes.scatter(loadings[shown, 0], loadings[shown, 1], s=8)
    _name_points(axes, loadings[shown], [label(result.features[at]) for at in shown], ["#1c2330"] * len(shown))
    return axes


@svg
def zeta_plot(result: Contrast, scale: str) -> Axes:
    markers, zeta = [*result.preferred[:_BARS], *result.avoided[:_BARS][::-1]], result.settings["zeta"]
    axes, middle = new_axes(6, max(0.19 * len(markers), 1.5), xlabel=scale), 1 if zeta == "craig" else 0
    handles = []
    for colour, sign in (("C0", 1), ("C1", -1)):
        leads = {row: getattr(marker, zeta) - middle for row, marker in enumerate(markers)}
        leads = {row: lead for row, lead in leads.items() if sign * lead > 0}
        handles.append(axes.barh(list(leads), list(leads.values()), left=middle, color=colour))
        for row in leads:
            side = "right" if sign > 0 else "left"
            axes.text(middle - 0.02 * sign, row, label(markers[row].word), fontsize=8.5, ha=side, va="center")
    axes.set(xlim=(middle - 1, middle + 1), ylim=(len(markers), -1), yticks=[])
    axes.spines.left.set_visible(False)
    legend(axes, handles, [result.name_a, result.name_b])
    return axes


@svg
def segments_plot(result: Contrast) -> Axes:
    sides = (f"Share used of the words that {label(name)} prefers" for name in (result.name_a, result.name_b))
    axes = new_axes(6.5, 5, **dict(zip(("xlabel", "ylabel"), sides, strict=True)))
    series: dict[tuple[str, str], list[tuple[float, float]]] = {}
    for segment in result.segments:
        name = {"a": result.name_a, "b": result.name_b}.get(segment.side, segment.text)
        series.setdefault((segment.side, name), []).append((segment.preferred, segment.avoided))
    handles = [
        axes.scatter(points[:, 0], points[:, 1], color=f"C{at}", marker="o" if at < 2 else "D", s=22, alpha=0.75, lw=0)
        for at, points in enumerate(map(np.array, series.values()))
    ]
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    legend(axes, handles, [name for _, name in series])
    return axes
