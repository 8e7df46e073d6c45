"""Plots, as SVG text. The same result gives the same bytes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter, StrMethodFormatter
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from stylo_tf.attribution.rates import ErrorRates
from stylo_tf.attribution.rolling import Rolling
from stylo_tf.attribution.scorecard import Evaluation
from stylo_tf.attribution.work_map import WorkMap
from stylo_tf.reports.attribution.parts import RATE_NAMES
from stylo_tf.reports.plotting import GREY, MARKERS, label, legend, new_axes, svg

_CURVES, _MOST_LABELS, _MOST_NUMBERED_AUTHORS = 6, 60, 25
_COLOURS, _LOADINGS, _MOST_LABELLED_WORKS = 10, 4, 100


def colours(authors: Sequence[str], shown: Sequence[str]) -> dict[str, str]:
    """Of ten candidates or fewer, each has one colour in every chart."""
    order = authors if len(authors) <= _COLOURS else shown
    return {author: f"C{order.index(author)}" for author in shown}


@svg
def rolling_plot(rolling: Rolling, milestones: Sequence[int] = ()) -> Axes:
    axes = new_axes(9, 2.8, xlabel="Words into the text", ylabel="Probability", ylim=(-0.12, 1.03))
    named = list(dict.fromkeys(stretch.author for stretch in rolling.stretches))
    columns = dict(zip(rolling.authors, rolling.probabilities.T, strict=True))
    by_peak = sorted(columns, key=lambda author: -columns[author].max())
    rivals = [author for author in by_peak if author not in named and columns[author].max() > 0.1]
    colour = colours(rolling.authors, named + rivals[: max(_CURVES - len(named), 0)])
    style: dict[str, Any] = {"marker": "o" if len(rolling.centres) < 30 else None, "ms": 3, "lw": 1.4}
    handles = {
        author: axes.plot(rolling.centres, columns[author], colour[author], zorder=-at, **style)[0]
        for at, author in enumerate(colour)
    }
    for stretch in rolling.stretches:
        shade, words = 1 if stretch.verdict == "attributed" else 0.25, [stretch.first_word, stretch.last_word]
        axes.fill_between(words, -0.11, -0.04, color=colour[stretch.author], alpha=shade, lw=0)
    marks = [axes.axvline(word, color="black", ls=":", lw=1) for word in milestones][:1]
    axes.set_xlim(0, rolling.stretches[-1].last_word)
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    legend(axes, [*handles.values(), *marks], [*handles, *["Milestone"] * len(marks)])
    return axes


@svg
def confusion_plot(evaluation: Evaluation) -> Axes:
    counts, names = evaluation.confusion, list(map(label, evaluation.authors))
    side = float(np.clip(0.36 * len(names), 3, 10))
    axes = new_axes(side, side, xlabel="Top candidate", ylabel="True author")
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, interpolation="none")
    if len(names) <= _MOST_LABELS:
        axes.set_xticks(range(len(names)), names, rotation=90 if max(map(len, names)) > 2 else 0, fontsize=8)
        axes.set_yticks(range(len(names)), names, fontsize=8)
    if len(names) <= _MOST_NUMBERED_AUTHORS:
        for row, column in np.argwhere(counts):
            colour = "white" if shares[row, column] > 0.6 else "black"
            axes.text(column, row, counts[row, column], ha="center", va="center", fontsize=8, color=colour)
    return axes


@svg
def length_plot(by_length: Sequence[ErrorRates]) -> Axes:
    """With a band for each rate's interval."""
    axes = new_axes(6, 3.2, xlabel="Words in the passage", xscale="log", ylim=(0, 1.02))
    words = [rates.words for rates in by_length]
    for at, field in enumerate(("accuracy", "right", "wrong", "strangers_refused")):
        rows = [
            (rates.words, getattr(rates, field), *bounds) for rates in by_length if (bounds := rates.intervals[field])
        ]
        if rows:
            lengths, shares, lows, highs = np.array(rows).T
            axes.plot(lengths, shares, f"C{at}", marker="o", label=RATE_NAMES[field])
            axes.fill_between(lengths, lows, highs, color=f"C{at}", alpha=0.1, lw=0)
    axes.set_xticks(words, [f"{count:,}" for count in words])
    axes.minorticks_off()
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    legend(axes, *axes.get_legend_handles_labels())
    return axes


@svg
def reliability_plot(evaluation: Evaluation) -> Axes:
    axes = new_axes(3.8, 3.8, xlabel="Stated probability", ylabel="Share right", xlim=(0, 1.03), ylim=(0, 1.03))
    stated, right, counts = np.array([(own.confidence, own.accuracy, own.count) for own in evaluation.reliability]).T
    axes.plot([0, 1], [0, 1], color=GREY, ls="--")
    axes.plot(stated, right, lw=1)
    axes.scatter(stated, right, s=10 + 200 * counts / counts.max(), clip_on=False)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    return axes


def _component_label(works: WorkMap, component: int) -> str:
    ranked = [label(works.words[at]) for at in np.argsort(works.loadings[:, component], kind="stable")]
    low, high = ", ".join(ranked[:_LOADINGS]), ", ".join(ranked[::-1][:_LOADINGS])
    return f"Component {component + 1}: {works.explained[component]:.0%} of the variance\n← {low}   |   {high} →"


@svg
def map_plot(works: WorkMap) -> Axes:
    axes = new_axes(7.5, 6, xlabel=_component_label(works, 0), ylabel=_component_label(works, 1))
    if len(works.names) <= _MOST_LABELLED_WORKS:
        for name, author, (x, y) in zip(works.names, works.authors, works.coordinates, strict=True):
            title = label(name.removeprefix(f"{author}/").removesuffix(".txt"))
            axes.annotate(title, (x, y), (4, 3), textcoords="offset points", fontsize=7)
    authors, handles = sorted(set(works.authors)), []
    for at, author in enumerate(authors):
        points = works.coordinates[np.array(works.authors) == author]
        handles.append(
            axes.scatter(points[:, 0], points[:, 1], color=f"C{at}", marker=MARKERS[at // 10 % len(MARKERS)], s=36)
        )
        for point in points:
            axes.plot(*np.stack([point, points.mean(axis=0)], axis=1), color=f"C{at}", lw=0.6, alpha=0.4)
    if len(authors) <= _MOST_LABELS:
        legend(axes, handles, authors)
    return axes


@svg
def dendrogram_plot(works: WorkMap) -> Axes:
    axes = new_axes(
        7, max(0.17 * len(works.names), 2), xlabel=f"{works.metric.capitalize()} Delta, with Ward's linkage"
    )
    links = hierarchy.linkage(squareform(works.distances, checks=False), "ward")
    tree = hierarchy.dendrogram(links, no_plot=True)
    for places, heights in zip(tree["icoord"], tree["dcoord"], strict=True):
        axes.plot(heights, (np.array(places) - 5) / 10, color=GREY, lw=1)
    axes.set_yticks(range(len(works.names)), [label(works.names[leaf]) for leaf in tree["leaves"]], fontsize=8)
    authors = sorted(set(works.authors))
    for tick, leaf in zip(axes.get_yticklabels(), tree["leaves"], strict=True):
        tick.set_color(f"C{authors.index(works.authors[leaf])}")
    axes.set(xlim=(0, None), ylim=(len(works.names), -1))
    axes.spines.left.set_visible(False)
    axes.tick_params(left=False)
    return axes
