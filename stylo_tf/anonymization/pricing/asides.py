"""Moves what stands between commas, a parenthetical, a form of address or a gerund's phrase, within its clause."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.pricing.function_words import ENCLITICS, FOCUS_PARTICLES, THIRD_PERSON
from stylo_tf.anonymization.pricing.moves import Move, details_of, put
from stylo_tf.anonymization.pricing.phrases import HEADS, NOMINAL, Phrase, is_border, phrases
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.anonymization.ru.syntax.clauses import agrees_as_subject, has_predicate, verb_after
from stylo_tf.anonymization.ru.syntax.seams import delete, insert_after, insert_before, quote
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
    gerund = next((word for word in words if word.pos not in ("ADVB", "ADJS") and word.form != "не"), words[0])
    alone = not any(word.pos in ("VERB", "PRED") or (is_border(word) and word.form != "и") for word in words)
    # «Судя по» and «не говоря о» tell of nobody's deed, and a verb of speech leans on what follows it.
    deed = gerund.form not in ("судя", "говоря", "начиная", "спустя", "благодаря", "включая", "хотя", "считая")
    complete = not words[-1].has("GRND", "tran") and words[-1].pos != "ADJF"
    return gerund.pos == "GRND" and gerund.sure and alone and deed and complete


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


def _is_link(word: Word) -> bool:
    """A conjunction that opens a clause of its own."""
    return word.form in ("и", "но", "что", "когда") and word.before.form == ","


def _may_mean(pronoun: Word, noun: Word) -> bool:
    if pronoun.pos != "NPRO" and pronoun.form not in THIRD_PERSON:
        return True
    if pronoun.lemma in ("они", "их") or noun.has("plur"):
        return pronoun.lemma in ("они", "их") and noun.has("plur")
    return (pronoun.lemma in ("она", "ее")) == noun.has("femn") or noun.has("ms-f") or pronoun.lemma == "это"


def _may_cross(earlier: Phrase, later: Phrase) -> bool:
    """A pronoun must not come to stand before the noun that it may mean."""
    pronouns, nouns = [one for one in later if one.lemma in _POINTING], [one for one in earlier if one.pos == "NOUN"]
    return not any(_may_mean(pronoun, noun) for pronoun in pronouns for noun in nouns)


def _is_plain(words: Phrase) -> bool:
    return not any(is_border(word) or word.form in FOCUS_PARTICLES | {"не"} for word in words)


def _is_simultaneous(aside: Phrase, verb: Word) -> bool:
    """A finished deed that is told after another may be its result: «упал, сломав ногу»."""
    return verb.has("impf") or all(word.has("impf") for word in aside if word.pos == "GRND")


def _inward(kind: str, aside: Phrase, rest: Phrase, context: Context) -> Iterator[Move]:
    """«Войдя, он сел» becomes «Он, войдя, сел»."""
    verb, subject = _verb(rest), phrases(rest, context)[0]
    if not verb or not _is_subject(subject, verb) or subject[-1].after.form in ENCLITICS | {"и", "с", "тоже"}:
        return
    if subject[0].form not in ("он", "она", "они", "оно") or not any(word.is_name for word in aside):
        text = quote(context.passage, subject[0], subject[-1])
        linked = aside[0].before.form == ","
        put_in = insert_after(aside[0].before.before, text) if linked else insert_before(aside[0], f"{text},")
        patches = put_in, delete(subject[0], subject[-1])
        risk = 0.1 + 0.12 * max(len(aside) - 3, 0)
        yield Move(kind, patches, risk, (aside[-1].after, verb), details_of(aside, subject))


def _outward(kind: str, subject: Phrase, aside: Phrase, rest: Phrase, context: Context) -> Iterator[Move]:
    """«Он, войдя, сел» becomes «Войдя, он сел»."""
    verb = _verb(rest)
    if verb and _is_subject(subject, verb) and _may_cross(subject, aside) and aside[0].form != "в":
        text = quote(context.passage, subject[0], subject[-1])
        linked = _is_link(subject[0].before)
        gone = delete(subject[0], subject[-1] if linked else subject[-1].after)
        patches = gone, insert_after(aside[-1].after, text)
        yield Move(kind, patches, 0.1, (aside[-1].after,), details_of(aside, subject))


def _forward(main: Phrase, aside: Phrase, sentence: Sentence, context: Context) -> Iterator[Move]:
    """«Он шел, напевая» becomes «Он, напевая, шел» or «Напевая, он шел»; «и сел, зевая» becomes «и, зевая, сел»."""
    link = next((word for word in reversed(main) if word.form == "и" and verb_after(word).pos == "VERB"), None)
    main = main[main.index(link) + 1 :] if link else main
    verb = _verb(main)
    if not verb or not _is_simultaneous(aside, verb) or not _may_cross(main, aside) or not _is_plain(main):
        return
    parts = phrases(main, context)
    subject = next((some for some in parts if some[0].index < verb.index and _is_subject(some, verb)), ())
    text, gone = quote(context.passage, aside[0], aside[-1]), delete(aside[0].before, aside[-1])
    risk, details = 0.6 + 0.2 * max(len(aside) - 2, 0), details_of(aside, *parts)
    if subject:
        yield Move(_GERUND, (insert_after(subject[-1], f", {text},"), gone), risk, (verb,), details)
    if subject and _opens(subject[0], sentence):
        yield Move(_GERUND, (insert_before(main[0], f"{text},"), gone), risk, (verb,), details)
    if link and not verb.dependents("nsubj"):
        yield Move(_GERUND, (insert_after(link, f", {text},"), gone), risk, (link, verb), details)


def _backward(aside: Phrase, main: Phrase, context: Context) -> Iterator[Move]:
    """«Напевая, он шел домой» becomes «Он шел домой, напевая»; «и, зевая, сел» becomes «и сел, зевая»."""
    verb, before = _verb(main), aside[0].before
    if not verb or not _may_cross(aside, main) or not _is_plain(main) or any(word.pos == "INFN" for word in main):
        return
    speaks = main[-1].after.form == ":" or before.form == DASH
    if speaks or all(word.has("impf") for word in aside if word.pos == "GRND"):
        text = quote(context.passage, aside[0], aside[-1])
        gone = delete(before if before.form == "," else aside[0], aside[-1].after)
        details = details_of(aside, *phrases(main, context))
        risk = 0.3 if speaks else 0.7 + 0.15 * max(len(main) - len(aside) - 1, 0)
        yield Move(_GERUND, (gone, insert_after(main[-1], f", {text}")), risk, (verb,), details)


def _to_front(earlier: Phrase, aside: Phrase, later: Phrase, context: Context) -> Iterator[Move]:
    """«Сегодня, впрочем, он молчит» becomes «Впрочем, сегодня он молчит»."""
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
    opens = _opens(aside[0], sentence)
    linked = len(earlier) == 1 and _is_link(earlier[0])
    if later and (opens or linked):
        yield from _inward(kind, aside, later, context)
    if earlier and later and kind != _PARTICIPLE and (_opens(earlier[0], sentence) or _is_link(earlier[0])):
        subject = earlier[_is_link(earlier[0]) :]
        outward = list(_outward(kind, subject, aside, later, context)) if subject else []
        yield from outward or (_to_front(earlier, aside, later, context) if kind == _PARENTHETICAL else ())
    if kind != _GERUND:
        return
    # Only then do both commas belong to the phrase, and its deed to the verb that follows.
    verb = _verb(later)
    held = bool(earlier and verb and (earlier[-1].form == "и" or _is_subject(earlier, verb)))
    leads = held or opens or before.form == DASH
    if later and leads and later[-1].after.form in (".", ";", ":"):
        yield from _backward(aside, later, context)
    if earlier:
        yield from _within_tag(earlier, aside, context)
    contrasted = bool(later) and later[0].form in ("а", "но") and _verb(later[1:]) is not None
    ends = after.form in (".", ";", ":") or contrasted
    if earlier and ends and aside[0].index not in sentence.tags:
        yield from _forward(earlier, aside, sentence, context)


def asides(sentence: Sentence, context: Context) -> Iterator[Move]:
    if sentence.first:
        yield from _address(sentence, context)
    if sentence.first.form == "однако" and not sentence.first.after.is_mark:
        yield from _contrast(sentence.first, context)
    for word in sentence.words:
        if word.before.is_mark and not word.is_mark and (kind := _kind(tuple(word.clause()))):
            yield from _moves_of(kind, tuple(word.clause()), sentence, context)
