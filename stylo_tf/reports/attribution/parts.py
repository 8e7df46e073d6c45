"""What the attribution reports share: wording, and the table of error rates."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import fields

from stylo_tf.attribution.members.specs import MEMBERS
from stylo_tf.attribution.rates import ErrorRates, Interval
from stylo_tf.reports.pages import figure_page
from stylo_tf.reports.tables import Table

MEMBER_NAMES = {name: spec.title for name, spec in MEMBERS.items()}
INTERVALS_NOTE = "In brackets, the 95% interval that so many works, or so many strangers, leave open."
RATE_NAMES = {
    "accuracy": "Top candidate right",
    "right": "Named right",
    "wrong": "Named wrong",
    "refused": "Refused",
    "strangers_refused": "Strangers refused",
}


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def probability(value: float) -> str:
    """Never 0% or 100%: no test on held-out works can vouch for those."""
    return ">99%" if value > 0.99 else "<1%" if value < 0.01 else f"{value:.0%}"


def with_interval(share: float | None, bounds: Interval | None) -> str:
    if share is None or bounds is None:
        return "-"
    return f"{share:.0%} ({math.floor(100 * bounds[0])}–{math.ceil(100 * bounds[1])})"


def rates_table(rates: Sequence[ErrorRates]) -> Table:
    rows = [
        (
            f"{tried.words:,}",
            f"{tried.passages} from {tried.works} works",
            *(with_interval(getattr(tried, name), tried.intervals[name]) for name in RATE_NAMES),
        )
        for tried in rates
    ]
    return Table(("Words", "Passages", *RATE_NAMES.values()), rows)


def rates_records(rates: Sequence[ErrorRates]) -> Table:
    """For CSV."""
    plain = [field.name for field in fields(ErrorRates) if field.init]
    rows = [
        (
            *(getattr(tried, name) for name in plain),
            *(end for name in RATE_NAMES for end in tried.intervals[name] or (None, None)),
        )
        for tried in rates
    ]
    return Table((*plain, *(f"{name}_{end}" for name in RATE_NAMES for end in ("low", "high"))), rows)


def page(template: str, title: str, figures: Mapping[str, str], **values: object) -> str:
    return figure_page(
        template,
        title,
        figures,
        percent=percent,
        probability=probability,
        member_names=MEMBER_NAMES,
        intervals_note=INTERVALS_NOTE,
        **values,
    )
