"""A case among its trials."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from stylo_tf.attribution.verification.results import Verification
from stylo_tf.reports.plotting import legend, new_axes, svg

_KINDS = (("Same author", True), ("Different authors", False))


@svg
def tippett_plot(result: Verification) -> Axes:
    axes = new_axes(6.5, 3.2, xlabel="Log likelihood ratio (base 10)", ylabel="Trials with at least this ratio")
    for name, same in _KINDS:
        ratios = [trial.log_likelihood_ratio for trial in result.trials if trial.same == same]
        axes.ecdf(ratios, complementary=True, label=name)
    axes.axvspan(*result.interval, color="black", alpha=0.08, lw=0)
    axes.axvline(result.log_likelihood_ratio, color="black", ls="--", label="This text")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    legend(axes, *axes.get_legend_handles_labels())
    return axes


@svg
def score_plot(result: Verification) -> Axes:
    axes = new_axes(6.5, 3.2, xlabel="Fused score", ylabel="Density of trials")
    bins = np.histogram_bin_edges([trial.score for trial in result.trials], 24).tolist()
    for name, same in _KINDS:
        axes.hist(
            [trial.score for trial in result.trials if trial.same == same], bins, density=True, alpha=0.6, label=name
        )
    if own := result.fit.own_scores:
        axes.plot(own, np.full(len(own), axes.get_ylim()[1] / 2), "C2|", ms=14, label="The known texts")
    axes.axvline(result.score, color="black", ls="--", label="This text")
    legend(axes, *axes.get_legend_handles_labels())
    return axes
