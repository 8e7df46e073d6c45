"""A text's profile as its findings, and then the second paper's tables."""

from collections.abc import Iterable
from dataclasses import astuple, fields

from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.profiling import Frequency, Profile
from stylo_tf.reports.tables import Table, csv_table, json_text, paragraphs
from stylo_tf.reports.writer.audits import other_warnings, warning_lines
from stylo_tf.reports.writer.findings import assessment_lines, finding_lines
from stylo_tf.reports.writer.pages import findings_page


def _table(title: str, rows: Iterable[Frequency], say: Wording, with_family: bool = False) -> Table:
    def label(row: Frequency) -> str:
        name = say(row.feature) if row.family == "parts_of_speech" else row.feature
        family = say(row.family).partition(" (")[0]
        return f"{family}: {name}" if with_family else name + " *" * row.informative

    cells = [
        (label(row), f"{row.corpus:.5f}", f"{row.text:.5f}", f"{row.deviation:+.5f}", f"{row.smoothed:.5f}")
        for row in rows
    ]
    return Table([say(key) for key in ("feature", "corpus", "text", "deviation", "smoothed")], cells, say(title))


def _tables(profile: Profile, say: Wording) -> list[Table]:
    families = (_table(family, rows, say) for family, rows in profile.families.items())
    return [_table("telling", profile.telling, say, with_family=True), *families]


def _profile_text(profile: Profile) -> str:
    say = Wording(profile.language)
    review = [finding_lines(profile.findings, say), assessment_lines(profile.verdict, say)]
    warnings = warning_lines(other_warnings(profile.warnings, profile.verdict))
    return paragraphs(*review, warnings, say("details"), *map(Table.text, _tables(profile, say)), say("informative"))


def _profile_csv(profile: Profile) -> str:
    rows = dict.fromkeys([*(row for rows in profile.families.values() for row in rows), *profile.telling])
    return csv_table([field.name for field in fields(Frequency)], map(astuple, rows))


PROFILE_FORMATS = {"text": _profile_text, "json": json_text, "csv": _profile_csv}


def profile_page(profile: Profile, text: str) -> str:
    return findings_page(profile, text, _tables(profile, Wording(profile.language)))
