"""The result of `contrast`."""

from collections.abc import Sequence
from statistics import fmean

from stylo_tf.exploration.choices import ZETAS
from stylo_tf.exploration.zeta import Contrast, Marker, Segment
from stylo_tf.reports.tables import Table, paragraphs, records_table, warning_lines

_WORDS_PRINTED = 20


def _summary(result: Contrast) -> str:
    in_a, in_b = (sum(segment.side == side for segment in result.segments) for side in "ab")
    return (
        f"{ZETAS[result.settings['zeta']]}, on segments of {result.settings['segment_words']:,} words: "
        f"{in_a:,} of {result.name_a} (A) and {in_b:,} of {result.name_b} (B)."
    )


def _word_table(result: Contrast, markers: Sequence[Marker]) -> Table:
    rows = [
        (
            marker.word,
            f"{getattr(marker, result.settings['zeta']):.2f}",
            f"{marker.share_a:.0%}",
            f"{marker.share_b:.0%}",
            marker.texts_a,
            marker.texts_b,
        )
        for marker in markers
    ]
    return Table(("Word", "Zeta", "Segments of A", "of B", "Texts of A", "of B"), rows)


def _questioned_table(result: Contrast) -> Table:
    texts: dict[str, list[Segment]] = {}
    for segment in result.segments:
        name = {"a": "A itself", "b": "B itself"}.get(segment.side, segment.text)
        texts.setdefault(name, []).append(segment)
    rows = [
        (
            name,
            len(parts),
            f"{fmean(part.preferred for part in parts):.0%}",
            f"{fmean(part.avoided for part in parts):.0%}",
        )
        for name, parts in texts.items()
    ]
    return Table(("Text", "Segments", "Uses of A's words", "of B's"), rows if len(rows) > 2 else [])


def _lists(result: Contrast) -> dict[str, Sequence[Marker]]:
    return {
        f"Preferred by {result.name_a}, avoided by {result.name_b}": result.preferred,
        f"Avoided by {result.name_a}, preferred by {result.name_b}": result.avoided,
    }


def as_text(result: Contrast) -> str:
    lists = (
        f"{heading}:\n{_word_table(result, markers[:_WORDS_PRINTED]).text() if markers else 'No word.'}"
        for heading, markers in _lists(result).items()
    )
    placed = _questioned_table(result)
    return paragraphs(_summary(result), *lists, placed.text() if placed.rows else "", warning_lines(result.warnings))


def marker_table(result: Contrast) -> Table:
    columns = ("craig", "eder", "share_a", "share_b", "texts_a", "texts_b")
    rows = [
        (marker.word, kind, *(getattr(marker, name) for name in columns))
        for kind in ("preferred", "avoided")
        for marker in getattr(result, kind)
    ]
    return Table(("word", "list", *columns), rows)


def tables(result: Contrast) -> dict[str, Table]:
    lines = [
        (marker.word, line.file, line.example.before, line.example.match, line.example.after)
        for marker in (*result.preferred, *result.avoided)
        for line in marker.lines
    ]
    return {
        "zeta": marker_table(result),
        "segments": records_table(Segment, result.segments),
        "concordance": Table(("word", "file", "before", "match", "after"), lines),
    }


def word_lists(result: Contrast) -> dict[str, str]:
    """As `--word_list` reads them."""
    return {
        f"{kind}.txt": "".join(f"{marker.word}\n" for marker in getattr(result, kind))
        for kind in ("preferred", "avoided")
    }


def figures(result: Contrast) -> dict[str, str]:
    from stylo_tf.reports.exploration.figures import segments_plot, zeta_plot

    if not result.preferred and not result.avoided:
        return {}
    return {"zeta": zeta_plot(result, ZETAS[result.settings["zeta"]]), "segments": segments_plot(result)}


def as_html(result: Contrast, drawn: dict[str, str]) -> str:
    from stylo_tf.reports.pages import figure_page

    values = {"summary": _summary(result), "lists": _lists(result), "placed": _questioned_table(result)}
    return figure_page("contrast.html", f"{result.name_a} against {result.name_b}", drawn, result=result, **values)
