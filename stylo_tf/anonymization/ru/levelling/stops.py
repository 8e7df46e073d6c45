"""A capital at the start of each sentence, and a stop at its end."""

import re
from collections.abc import Iterator

from stylo_tf.anonymization.ru.levelling.fixes import LOWER, Fix, fix, listed
from stylo_tf.anonymization.ru.levelling.layout import LINE, LIST_ITEM
from stylo_tf.anonymization.ru.syntax.grammar import PREDICATES
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.text.typography import folded

_AFTER_STOP = re.compile(rf"(?P<word>(?<![\w-])[\w-]{{1,40}}|[)»%])(?P<stop>[.!?]|\?!) (?P<letter>{LOWER})")
_WORD = re.compile(r"[\w-]+")
_INNER_STOP = re.compile(r"[а-яё)»]{2}[.!?…] ")
_NOT_PROSE = re.compile(r"[#|>*_`<\[!~=-]")
_UNDERLINE = re.compile(r"[-=]{3,}")
_SHORTEST_SENTENCE_WITHOUT_VERB, _LONGEST_TITLE, _LONGEST_WRAPPED_LINE = 8, 9, 100


def _ends_sentence(parsed: ParsedText, match: re.Match[str], shortened: set[int]) -> bool:
    word, stop = match["word"], match.start("stop")
    if match["stop"] != ".":
        return not word.isascii() or not word.isalpha()
    if word.isdigit() or (len(word) == 1 and word.isalpha() and word != "я") or parsed.verbatim[stop]:
        return False
    best = parsed.readings(folded(word))[0]
    # A verb or an adverb is never a clipped word, whatever it looks like.
    whole = best.known and best.pos in ("VERB", "ADVB", "PRED") and len(word) > 3
    return stop + 1 not in shortened or whole


def _capitals_inside_lines(parsed: ParsedText) -> Iterator[Fix]:
    shortened = {found.end for found in parsed.abbreviations}
    position = 0
    while match := _AFTER_STOP.search(parsed.text, position):
        position = match.start("letter")
        if _ends_sentence(parsed, match, shortened):
            yield fix("capital", *match.span("letter"), match["letter"].upper())


def _lacks_stop(parsed: ParsedText, body: str, may_be_title: bool) -> bool:
    if not (body[-1].isalnum() or body[-1] in ")»%") or re.search(
        r"[.!?…][)»]+\Z|[/@#]\S*\Z|[a-z]\.\w+\Z", body[-200:]
    ):
        return False
    *earlier, last = _INNER_STOP.split(body)
    words = _WORD.findall(folded(last))
    if (
        not words
        or words[0] in listed("question_words")
        or "ли" in words[:4]
        or parsed.readings(words[-1])[0].pos == "PREP"
    ):
        return False
    if earlier:
        return True
    if may_be_title and len(words) <= _LONGEST_TITLE:
        return False
    has_verb = any(parsed.readings(word)[0].pos in PREDICATES for word in words)
    return (has_verb and len(words) > 2) or len(words) >= _SHORTEST_SENTENCE_WITHOUT_VERB


def capitals_and_stops(parsed: ParsedText) -> Iterator[Fix]:
    """Headings, items, verse, wrapped lines and the head of a letter are no sentences, and stay as they are."""
    yield from _capitals_inside_lines(parsed)
    lines = list(LINE.finditer(parsed.text))
    bodies = ["", *(line["body"] for line in lines), ""]
    written = [line for line in lines if line["body"]]
    previous, closed = "", True
    for line, above, below in zip(lines, bodies, bodies[2:], strict=False):
        if not (body := line["body"]):
            continue
        is_prose = not (_NOT_PROSE.match(body) or LIST_ITEM.match(body) or line["indent"] or _UNDERLINE.match(below))
        starts_anew = (closed or not above) and not previous.endswith((",", ":", ";"))
        if is_prose and starts_anew and re.match(rf"{LOWER}(?![.)])", body):
            yield fix("capital", line.start("body"), line.start("body") + 1, body[0].upper())
        stands_alone = (not below and (closed or not above or len(above) > 45)) or len(body) > _LONGEST_WRAPPED_LINE
        may_be_title = line is not written[-1] and body[0].isupper() and (line is written[0] or "," not in body)
        closed = body.endswith((".", "!", "?", "…"))
        if is_prose and stands_alone and _lacks_stop(parsed, body, may_be_title):
            yield fix("final_stop", line.end("body"), line.end("body"), ".")
            closed = True
        previous = body
