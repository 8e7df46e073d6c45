"""From briefs to text."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

import numpy as np

from stylo_tf.briefs.competence import warn_if_untrained
from stylo_tf.briefs.compressed import Brief, is_russian
from stylo_tf.briefs.plain import model_words
from stylo_tf.briefs.typed import ALL_KINDS, SUMMARY, brief_words, kind_and_brief, parse_brief
from stylo_tf.briefs.writing import Sentence, SentenceWriter, joined
from stylo_tf.errors import InputError
from stylo_tf.models.rewriter.architecture import MAX_PIECES
from stylo_tf.models.rewriter.decoding import beam_search, sample
from stylo_tf.models.rewriter.store import load_rewriter
from stylo_tf.models.rewriter.vocabulary import END
from stylo_tf.progress import notices, progress

_MOST_TOKENS = 200
_SAMPLING_WIDTH = 12
_LINES_AT_ONCE = 64


def _require_brief(line: str, source: str) -> None:
    words = model_words(line)
    if not any(map(is_russian, words)):
        raise InputError(source, "this brief has no Russian word", "The rewriter writes Russian only")
    if len(words) > _MOST_TOKENS:
        raise InputError(source, f"this brief has more than {_MOST_TOKENS} words and marks", "Split it into lines")


def _require_style(style: str | None, styles: Sequence[str]) -> None:
    if style is not None and style not in styles:
        near = get_close_matches(style, styles, cutoff=0.5) or styles
        raise InputError(style, "the rewriter has no such style", f"Try: {', '.join(near)}" if near else "It has none")


def _drawn(sentences: Sequence[Sentence], temperature: float, chance: np.random.Generator) -> str:
    noisy = [sentence.score + temperature * chance.gumbel() for sentence in sentences]
    return sentences[int(np.argmax(noisy))].text


def _written_freely(
    writer: SentenceWriter, lines: list[str], style: str | None, temperature: float, seed: int
) -> list[str]:
    network, vocabulary = writer.network, writer.network.vocabulary
    inputs = [vocabulary.inputs(brief_words(line, writer.compressor, SUMMARY), style) for line in lines]
    if temperature:
        found = sample(network, inputs, 1, temperature, seed, extra_pieces=MAX_PIECES)
    else:
        found = beam_search(network, inputs, extra_pieces=MAX_PIECES)
    if endless := sum(hypotheses[0].pieces[-1] != END for hypotheses in found):
        notices.warning("%d of %d texts did not end, and were cut off", endless, len(found))
    return [joined(vocabulary.words(hypotheses[0].pieces)) for hypotheses in found]


def _written_under_constraints(
    writer: SentenceWriter, briefs: list[Brief], style: str | None, temperature: float, seed: int
) -> list[str]:
    texts, chance = [], np.random.default_rng(seed)
    for start in progress(range(0, len(briefs), _LINES_AT_ONCE), "Writing"):
        batch = briefs[start : start + _LINES_AT_ONCE]
        found = writer.write(batch, style, _SAMPLING_WIDTH) if temperature else writer.write(batch, style)
        texts += [_drawn(sentences, temperature, chance) for sentences in found]
    return texts


def expand(
    briefs: str | Sequence[str],
    *,
    kind: str = "lemmas",
    style: str | None = None,
    temperature: float = 0.0,
    seed: int = 0,
    rewriter: str | Path | None = None,
    source: str = "briefs",
) -> list[str]:
    """Writes a Russian sentence for each brief, and an empty one for a blank brief.

    Args:
        briefs: A list, or a text with one on each line, such as `он жить+прош маленький город`.
        kind: `lemmas` (with hints or without) and `keywords` are decoded under constraints: each word appears, in
            order and in one of its own forms, and only function words are added. A `summary` is decoded freely.
            A brief may open with a kind of its own, as in `keywords: жить город`.
        style: One of the authors that the rewriter was trained on.
        temperature: 0 gives the likeliest sentence; more draws one at random.
        seed: Seeds that draw.
        rewriter: A trained rewriter's folder. The default is the shipped one.
        source: What errors call the briefs.
    """
    if kind not in ALL_KINDS:
        raise InputError(kind, "no such kind of brief", f"Choose one of: {', '.join(ALL_KINDS)}")
    if not 0 <= temperature < np.inf:
        raise InputError("temperature", f"{temperature} is no temperature", "Give 0 or more")
    lines = briefs.splitlines() if isinstance(briefs, str) else list(briefs)
    places = {place: f"{source}, line {place + 1}" for place, line in enumerate(lines) if line.strip()}
    typed = {place: kind_and_brief(lines[place], kind) for place in places}
    for place, (_, brief) in typed.items():
        _require_brief(brief, places[place])
    stored = load_rewriter(rewriter)
    _require_style(style, stored.vocabulary.styles)
    writer = SentenceWriter(stored)
    untrained = rewriter is not None and warn_if_untrained(writer.network, rewriter)
    summaries = {place: brief for place, (own_kind, brief) in typed.items() if own_kind == SUMMARY}
    compressed = {
        place: parse_brief(brief, writer.compressor, own_kind, places[place])
        for place, (own_kind, brief) in typed.items()
        if own_kind != SUMMARY
    }
    if stored.brief_version < 2 and compressed and not untrained:
        notices.warning("%s: this rewriter never saw compressed briefs, and will hardly inflect a word", rewriter)
    texts = _written_freely(writer, list(summaries.values()), style, temperature, seed)
    texts += _written_under_constraints(writer, list(compressed.values()), style, temperature, seed)
    written = dict(zip([*summaries, *compressed], texts, strict=True))
    return [written.get(place, "") for place in range(len(lines))]
