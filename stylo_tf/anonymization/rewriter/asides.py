"""Moves what stands between commas, a parenthetical, a form of address or a gerund's phrase, within its clause."""

from collections.abc import Iterator

from stylo_tf.anonymization.edits.base import Context, delete, insert_after, insert_before, quote
from stylo_tf.anonymization.rewriter.function_words import ENCLITICS, FOCUS_PARTICLES
from stylo_tf.anonymization.rewriter.moves import Move, details_of, put
from stylo_tf.anonymization.rewriter.phrases import HEADS, NOMINAL, Phrase, is_border, phrases
from stylo_tf.anonymization.syntax.clauses import agrees_as_subject, has_predicate
from stylo_tf.anonymization.syntax.sentence import Sentence, Word
from stylo_tf.text.typography import DASH

_PARENTHETICAL, _GERUND, _PARTICIPLE = "parenthetical", "gerund phrase", "participle phrase"
_LISTED = """
    конечно, разумеется, впрочем, наверное, наверно, вероятно, кажется, казалось, по-видимому, видимо, очевидно, кстати,
    пожалуй, по-моему, может быть, быть может, должно быть, к сожалению, к счастью, к несчастью, как правило,
    как известно, как обычно, как всегда, таким образом, следовательно, по сути, безусловно, несомненно, без сомнения,
    по всей вероятности, по всей видимости, между прочим, кроме того, в свою очередь, на мой взгляд, естественно,
    скорее всего, возможно, бывало, признаться, по обыкновению, по преданию, стало быть, напротив, наоборот
"""
_PARENTHETICALS = frozenset(map(str.strip, _LISTED.split(",")))
_OPENINGS = ("несмотря на", "по словам", "по мнению", "по данным", "в отличие")
_POINTING = frozenset({"он", "она", "оно", "они", "его", "ее", "их", "это", "этот", "тот", "там", "туда", "оттуда"})
_LONGEST, _LONGEST_SUBJECT, _LONGEST_IN_TAG = 9, 4, 4


def _is_gerund_phrase(words: Phrase) -> bool:
    gerund = next((word for word in words if word.pos != "ADVB" and word.form != "не"), words[0])
    alone = sum(word.pos in HEADS - {"INFN"} for word in words) == 1 and not any(map(is_border, words))
    # «Судя по» and «не говоря о» tell of nobody's deed, and a verb of speech leans on what follows it.
    deed = gerund.form not in ("судя", "говоря", "начиная", "спустя", "благодаря", "включая", "хотя", "считая")
    return gerund.pos == "GRND" and gerund.sure and alone and deed and not words[-1].has("GRND", "tran")


def _kind(words: Phrase) -> str | None:
    text = " ".join(word.form for word in words)
    if text in _PARENTHETICALS or (text.startswith(_OPENINGS) and words[-1].pos == "NOUN"):
        return _PARENTHETICAL
    if len(words) > _LONGEST:
        return None
    describes = words[0].has("PRTF", "nomn") and len(words) > 1 and not any(map(is_border, words))
    return _GERUND if _is_gerund_phrase(words) else _PARTICIPLE if describes else None


def _verb(words: Phrase) -> Word | None:
    """The first verb of a stretch, if no connective comes before it."""
    first = next((word for word in words if word.pos in HEADS or is_border(word)), None)
    return first if first and first.pos == "VERB" and first.sure and not first.has("impr") else None


def _is_subject(words: Phrase, verb: Word) -> bool:
    plain = all(word.pos in NOMINAL for word in words) and len(words) <= _LONGEST_SUBJECT
    core = next((word for word in words if word.pos in ("NOUN", "NPRO")), words[0])
    named = core.is_subject_pronoun or core.has("anim") or core.relation.startswith("nsubj")
    return plain and named and agrees_as_subject(core, verb)


def _opens(first: Word, sentence: Sentence) -> bool:
    return first is sentence.first or first.before.form == ";"


def _may_cross(earlier: Phrase, later: Phrase) -> bool:
    """A pronoun must not come to stand before the noun that it may mean."""
    return not any(word.lemma in _POINTING for word in later) or not any(word.pos == "NOUN" for word in earlier)


def _inward(kind: str, aside: Phrase, rest: Phrase, context: Context) -> Iterator[Move]:
    """«Войдя, он сел» becomes «Он, войдя, сел»."""
    verb, subject = _verb(rest), phrases(rest, context)[0]
    if not verb or not _is_subject(subject, verb) or subject[-1].after.form in ENCLITICS | {"и", "с", "тоже"}:
        return
    if subject[0].form not in ("он", "она", "они", "оно") or not any(word.is_name for word in aside):
        text = quote(context.passage, subject[0], subject[-1])
        patches = insert_before(aside[0], f"{text},"), delete(subject[0], subject[-1])
        yield Move(
            kind, patches, 0.1 + 0.12 * max(len(aside) - 3, 0), (aside[-1].after, verb), details_of(aside, subject)
        )


def _outward(kind: str, subject: Phrase, aside: Phrase, rest: Phrase, context: Context) -> Iterator[Move]:
    """«Он, войдя, сел» becomes «Войдя, он сел»."""
    verb = _verb(rest)
    if verb and _is_subject(subject, verb) and _may_cross(subject, aside) and aside[0].form != "в":
        text = quote(context.passage, subject[0], subject[-1])
        patches = delete(subject[0], subject[-1].after), insert_after(aside[-1].after, text)
        yield Move(kind, patches, 0.1, (aside[-1].after,), details_of(aside, subject))


def _forward(main: Phrase, aside: Phrase, sentence: Sentence, context: Context) -> Iterator[Move]:
    """«Он шел домой, напевая» becomes «Он, напевая, шел домой» or «Напевая, он шел домой»."""
    verb, parts = _verb(main), phrases(main, context)
    subject = next((some for some in parts if verb and some[0].index < verb.index and _is_subject(some, verb)), ())
    gerund = next(word for word in aside if word.pos == "GRND")
    # A finished deed that is told after another may be its result: «упал, сломав ногу».
    if not verb or not subject or not (gerund.has("impf") or verb.has("impf")) or not _may_cross(main, aside):
        return
    if any(is_border(word) or word.form in FOCUS_PARTICLES | {"не"} for word in (*main, aside[0])):
        return
    text, gone = quote(context.passage, aside[0], aside[-1]), delete(aside[0].before, aside[-1])
    details = details_of(aside, *phrases(main, context))
    risk = 0.8 + 0.15 * max(len(aside) - 2, 0)
    yield Move(_GERUND, (insert_after(subject[-1], f", {text},"), gone), risk, (verb,), details)
    if _opens(subject[0], sentence):
        yield Move(_GERUND, (insert_before(main[0], f"{text},"), gone), risk, (verb,), details)


def _backward(aside: Phrase, main: Phrase, context: Context) -> Iterator[Move]:
    """«Напевая, он шел домой» becomes «Он шел домой, напевая»."""
    verb, gerund = _verb(main), next(word for word in aside if word.pos == "GRND")
    if not verb or not gerund.has("impf") or not _may_cross(aside, main):
        return
    parts = phrases(main, context)
    simple = not any(is_border(word) or word.form == "не" or word.pos == "INFN" for word in main)
    if simple and _is_subject(parts[0], verb):
        text = quote(context.passage, aside[0], aside[-1])
        patches = delete(aside[0], aside[-1].after), insert_after(main[-1], f", {text}")
        yield Move(_GERUND, patches, 0.8, (verb,), details_of(aside, *parts))


def _to_front(earlier: Phrase, aside: Phrase, later: Phrase, context: Context) -> Iterator[Move]:
    """«Он был, конечно, прав» becomes «Конечно, он был прав»."""
    clause = (*earlier, *later)
    predicates = [word for word in clause if word.pos in HEADS - {"INFN"} and word.lemma != "быть"]
    one_clause = len(predicates) == 1 and predicates[0].pos != "GRND" and later[0].pos != "PRTF"
    # After the predicate, the aside may bear on the next phrase alone: «пришел, кажется, в среду».
    if one_clause and predicates[0] in later and not any(map(is_border, (*earlier, later[0]))):
        links = earlier[0].pos in ("PRCL", "CONJ", "INTJ") or earlier[0].form == "поэтому"
        if not links and not earlier[0].is_name and _kind(earlier) is None:
            text = quote(context.passage, aside[0], aside[-1])
            patches = insert_before(earlier[0], f"{text},"), delete(aside[0].before, aside[-1].after)
            yield Move(_PARENTHETICAL, patches, 0.4, (predicates[0],), details_of(earlier))


def _within_tag(tag: Phrase, aside: Phrase, context: Context) -> Iterator[Move]:
    """«— сказал он, улыбаясь» becomes «— улыбаясь, сказал он»."""
    plain = tag[0].pos == "VERB" and 1 < len(tag) <= 3 and all(word.pos in ("NOUN", "NPRO") for word in tag[1:])
    closes = aside[-1].after.form in (".", ":") or (aside[-1].after.form == "," and aside[-1].after.after.form == DASH)
    if plain and closes and tag[0].before.form == DASH and tag[0].text.islower() and len(aside) <= _LONGEST_IN_TAG:
        text = quote(context.passage, aside[0], aside[-1])
        patches = insert_before(tag[0], f"{text},"), delete(aside[0].before, aside[-1])
        yield Move(_GERUND, patches, 0.2 * len(aside), tag, details_of(aside))


def _is_address(words: Phrase) -> bool:
    nouns = [word for word in words if word.pos == "NOUN"]
    named = all(word.pos == "NOUN" or word.lemma in ("мой", "милый", "дорогой") for word in words)
    return named and 0 < len(nouns) <= 2 and all(word.has("anim", "nomn") for word in nouns)


def _address(sentence: Sentence, context: Context) -> Iterator[Move]:
    """«Анна, вы устали?» and «Вы устали, Анна?»."""
    first = tuple(sentence.first.clause())
    comma = first[-1].after
    second = tuple(comma.after.clause()) if comma.form == "," and not comma.after.is_mark else ()
    ends = second and (second[-1].after.form in (".", "!", "?") or second[-1].after.after.form == DASH)
    if not ends or second[-1].after.form == ":":
        return
    for name, rest in ((first, second), (second, first)):
        spoken_to = any(word.grammemes & {"2per", "impr"} for word in rest) and has_predicate(rest)
        if _is_address(name) and spoken_to and not is_border(rest[0]) and len(rest) <= _LONGEST:
            text = quote(context.passage, name[0], name[-1])
            if name is first:
                patches = delete(name[0], comma), insert_after(rest[-1], f", {text}")
            else:
                patches = insert_before(rest[0], f"{text},"), delete(comma, name[-1])
            yield Move("address", patches, 0.3)


def _contrast(however: Word, context: Context) -> Iterator[Move]:
    """«Однако он пришел» becomes «Он, однако, пришел»."""
    rest = tuple(however.clause()[1:])
    verb = _verb(rest)
    if verb and _is_subject(subject := phrases(rest, context)[0], verb):
        patch = put(however, subject[-1], f"{context.passage.between(subject[0], subject[-1])}, однако,")
        yield Move(_PARENTHETICAL, (patch,), 0.3, (verb,), details_of(subject))


def _moves_of(kind: str, aside: Phrase, sentence: Sentence, context: Context) -> Iterator[Move]:
    before, after = aside[0].before, aside[-1].after
    earlier = tuple(before.before.clause()) if before.form == "," and not before.before.is_mark else ()
    later = tuple(after.after.clause()) if after.form == "," and not after.after.is_mark else ()
    if later and _opens(aside[0], sentence):
        yield from _inward(kind, aside, later, context)
        if kind == _GERUND and later[-1].after.form in (".", ";"):
            yield from _backward(aside, later, context)
    if earlier and later and kind != _PARTICIPLE and _opens(earlier[0], sentence):
        outward = list(_outward(kind, earlier, aside, later, context))
        yield from outward or (_to_front(earlier, aside, later, context) if kind == _PARENTHETICAL else ())
    if earlier and kind == _GERUND:
        yield from _within_tag(earlier, aside, context)
        if aside[0].index not in sentence.tags and (after.form in (".", ";") or after.after.form in ("а", "но")):
            yield from _forward(earlier, aside, sentence, context)


def asides(sentence: Sentence, context: Context) -> Iterator[Move]:
    if sentence.first:
        yield from _address(sentence, context)
    if sentence.first.form == "однако" and not sentence.first.after.is_mark:
        yield from _contrast(sentence.first, context)
    for word in sentence.words:
        if word.before.is_mark and not word.is_mark and (kind := _kind(tuple(word.clause()))):
            yield from _moves_of(kind, tuple(word.clause()), sentence, context)
