"""What `train` says about the model that it made."""

from stylo_tf.attribution.model import Attributor
from stylo_tf.reports.attribution.parts import INTERVALS_NOTE, rates_records, rates_table
from stylo_tf.reports.tables import Table, json_text, paragraphs, warning_lines
from stylo_tf.text.language import LANGUAGE_NAMES


def as_text(model: Attributor) -> str:
    calibration, shares = model.calibration, model.audit.authors
    blind = ", topic-blind" if model.front_end.masked else ""
    summary = (
        f"Trained {model.provenance.settings['architecture']} ({LANGUAGE_NAMES[model.front_end.language]}{blind}) on "
        f"{sum(share.works for share in shares):,} works by {len(model.authors):,} authors, "
        f"{sum(share.words for share in shares):,} words."
    )
    rates = ""
    if calibration.rates:
        how = "works, by members that had less to learn from" if calibration.basis == "works" else "parts of the works"
        rates = f"Tested on held-out {how}:\n{rates_table(calibration.rates).text()}\n{INTERVALS_NOTE}"
    shortest = (
        f"Texts under {calibration.fewest_words:,} words will be too short to attribute. "
        f"These trials vouch for no probability above {calibration.ceilings.max():.1%}."
    )
    return paragraphs(summary, rates, shortest, warning_lines(model.cautions()))


def as_json(model: Attributor) -> str:
    parts = {name: getattr(model, name) for name in ("authors", "calibration", "audit", "provenance")}
    return json_text(parts | {"members": list(model.members), "warnings": model.cautions()})


def as_csv(model: Attributor) -> str:
    return rates_records(model.calibration.rates).csv()


def tables(model: Attributor) -> dict[str, Table]:
    return {"by_length": rates_records(model.calibration.rates)}


def figures(model: Attributor) -> dict[str, str]:
    from stylo_tf.reports.attribution.figures import length_plot

    return {"by_length": length_plot(model.calibration.rates)} if model.calibration.rates else {}
