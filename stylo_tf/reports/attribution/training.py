"""What `train` says about the model that it made."""

from stylo_tf.attribution.calibration import ErrorRates
from stylo_tf.attribution.model import Attributor
from stylo_tf.reports.attribution.parts import rates_table
from stylo_tf.reports.tables import json_text, paragraphs, records_table, warning_lines
from stylo_tf.text.language import LANGUAGE_NAMES


def as_text(model: Attributor) -> str:
    calibration, sources = model.calibration, model.provenance.sources
    blind = ", topic-blind" if model.front_end.masked else ""
    summary = (
        f"Trained {model.provenance.settings['architecture']} ({LANGUAGE_NAMES[model.front_end.language]}{blind}) on "
        f"{len(sources):,} works by {len(model.authors):,} authors, {sum(own.words for own in sources):,} words."
    )
    rates = ""
    if calibration.rates:
        how = "works, by members that had less to learn from" if calibration.basis == "works" else "parts of the works"
        rates = f"Tested on held-out {how}:\n{rates_table(calibration.rates).text()}"
    shortest = f"Texts under {calibration.fewest_words:,} words will be too short to attribute."
    return paragraphs(summary, rates, shortest, warning_lines(model.cautions()))


def as_json(model: Attributor) -> str:
    parts = {name: getattr(model, name) for name in ("authors", "calibration", "audit", "provenance")}
    return json_text(parts | {"members": list(model.members), "warnings": model.cautions()})


def as_csv(model: Attributor) -> str:
    return records_table(ErrorRates, model.calibration.rates).csv()
