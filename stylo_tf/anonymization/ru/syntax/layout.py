"""Paragraphs, dialogue and speech tags: the layout that attribution ignores and rewriting must respect."""

import re

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.text.tokens import STOPS, Tokens
from stylo_tf.text.typography import CLOSING_QUOTE, DASH, is_word

_LINE_BREAK = re.compile(r"\r\n|[\n\r\u2028\u2029]")
_BLOCK_START = re.compile(r"[ \t]*(?:#|[-*+•>|]\s|\d+[.)]\s|[а-я]\)\s)")
_SHORTEST_WRAPPED_LINE = 45


def paragraph_starts(tokens: Tokens) -> NDArray[np.bool_]:
    """For each token, whether it opens a paragraph. A line that was merely wrapped opens none."""
    text, starts = tokens.text, np.zeros(len(tokens), bool)
    starts[:1] = True
    line_start = 0
    for match in _LINE_BREAK.finditer(text):
        line, line_start = text[line_start : match.start()], match.end()
        index = int(np.searchsorted(tokens.starts, match.start()))
        if not line.strip() or not 0 < index < len(tokens) or tokens.ends[index - 1] > match.start():
            continue
        last, first = (tokens.vocabulary[tokens.ids[at]] for at in (index - 1, index))
        blank_line = len(_LINE_BREAK.findall(text, match.start(), tokens.starts[index])) > 1
        runs_on = len(line) >= _SHORTEST_WRAPPED_LINE and not blank_line and (is_word(last) or last in (",", DASH))
        block = _BLOCK_START.match(text, line_start) or line.lstrip().startswith(("#", "|"))
        starts[index] = bool(block) or not (runs_on or (first[0].islower() and last not in STOPS))
    return starts


def _opens_tag(dash: Word) -> bool:
    clause = dash.after.clause() if not dash.after.is_mark else []
    verb = next((word for word in clause[:4] if word.pos == "VERB"), None)
    return verb is not None and dash.after.text.islower() and not verb.has("2per") and not verb.has("impr")


def mark_dialogue(sentences: list[Sentence]) -> None:
    """Sets `in_dialogue` and `tags`. A tag runs from a dash after the speaker's last mark to the next such dash."""
    in_dialogue = False
    for sentence in sentences:
        if sentence.opens_paragraph:
            in_dialogue = sentence.words[0].form == DASH and not sentence.words[0].frozen
        tags, in_tag = set(), False
        for word in sentence.words:
            if word.form == DASH and word.before.form in (*STOPS, ",", ":", ";", CLOSING_QUOTE):
                after_speech = in_dialogue or CLOSING_QUOTE in (word.before.form, word.before.before.form)
                in_tag = after_speech and not in_tag and _opens_tag(word)
            elif in_tag:
                tags.add(word.index)
        sentence.in_dialogue, sentence.tags = in_dialogue, frozenset(tags)
