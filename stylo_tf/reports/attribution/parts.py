"""What the attribution reports share: wording, and the table of error rates."""

from collections.abc import Mapping, Sequence

from stylo_tf.attribution.calibration import ErrorRates
from stylo_tf.attribution.members.specs import MEMBERS
from stylo_tf.reports.pages import figure_page
from stylo_tf.reports.tables import Table

MEMBER_NAMES = {name: spec.title for name, spec in MEMBERS.items()}


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def probability(value: float) -> str:
    """Never 0% or 100%: no test on held-out works can vouch for those."""
    return ">99%" if value > 0.99 else "<1%" if value < 0.01 else f"{value:.0%}"


def rates_table(rates: Sequence[ErrorRates]) -> Table:
    header = ("Words", "Passages", "Top candidate right", "Named right", "Named wrong", "Refused", "Strangers refused")
    shares = [(own.accuracy, own.right, own.wrong, own.refused, own.strangers_refused) for own in rates]
    return Table(
        header, [(f"{own.words:,}", own.passages, *map(percent, row)) for own, row in zip(rates, shares, strict=True)]
    )


def page(template: str, title: str, figures: Mapping[str, str], **values: object) -> str:
    return figure_page(
        template, title, figures, percent=percent, probability=probability, member_names=MEMBER_NAMES, **values
    )
