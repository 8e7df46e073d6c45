"""Moves clauses, parentheticals and speech tags."""

from collections.abc import Iterator

from stylo_tf.anonymization.edits.base import (
    Context,
    Patch,
    Proposal,
    Rules,
    capitalised,
    delete,
    insert_after,
    insert_before,
    quote,
    replace,
)
from stylo_tf.anonymization.syntax.clauses import (
    COORDINATORS,
    SUBORDINATORS,
    has_own_subject,
    has_predicate,
    is_finite,
    is_plain_statement,
)
from stylo_tf.anonymization.syntax.sentence import Sentence, Word
from stylo_tf.text.typography import DASH

RULES = Rules("clause order")

_ASIDES = (
    "конечно разумеется впрочем наверное вероятно кажется по-видимому видимо очевидно кстати пожалуй например по-моему"
)
_POINTING_BACK = {
    "он",
    "она",
    "оно",
    "они",
    "его",
    "ее",
    "их",
    "это",
    "этот",
    "тот",
    "там",
    "туда",
    "тогда",
    "так",
    "тут",
}


def _two_clauses(sentence: Sentence) -> tuple[list[Word], list[Word]] | None:
    marks = [word for word in sentence.words[1:-1] if word.is_mark]
    if not is_plain_statement(sentence) or len(marks) != 1 or marks[0].form != "," or not sentence.words[-2].before:
        return None
    return marks[0].before.clause(), marks[0].after.clause()


@RULES.at("если", "когда", "пока", "чтобы")
def swap_main_and_subordinate(conjunction: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    clauses = _two_clauses(sentence)
    if not clauses or conjunction not in (clauses[0][0], clauses[1][0]):
        return
    first, second = clauses
    main, subordinate = (second, first) if conjunction is first[0] else (first, second)
    # A pronoun must not come to stand before the noun that it means.
    refers_back = any(word.lemma in _POINTING_BACK for word in second) and any(word.pos == "NOUN" for word in first)
    if refers_back or main[0].form in COORDINATORS or any(word.form in ("и", *SUBORDINATORS) for word in main):
        return
    if not has_own_subject(main) or (not has_predicate(subordinate) and conjunction.form != "чтобы"):
        return
    # After the main clause, «когда» and «чтобы» may be its object, and «пока» may mean "until".
    if main is first and (conjunction.form != "если" or not has_own_subject(subordinate)):
        return
    if any(word.form in ("только", "даже", "не", "случае", "то", "уже") for word in main) or main[-1].has(
        "VERB", "tran"
    ):
        return
    moved = quote(context.passage, first[0], first[-1])
    yield Proposal([delete(first[0], first[-1].after), insert_after(second[-1], f", {moved}")], 1.3)


@RULES.at(*_ASIDES.split())
def aside_across_subject(aside: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Конечно, он знал» and «Он, конечно, знал»."""
    comma = aside.after
    if comma.form != ",":
        return
    subject = comma.after
    if (
        aside is sentence.first
        and subject.is_subject_pronoun
        and (is_finite(subject.after) or subject.after.form == "не")
    ):
        yield Proposal([replace(aside, subject, f"{capitalised(subject.text)}, {aside.form},")], 0.9)
    subject = aside.before.before
    rest = comma.after.clause()
    if (
        aside.before.form == ","
        and subject is sentence.first
        and subject.is_subject_pronoun
        and aside.form != "например"
    ):
        if has_predicate(rest) and rest[0].form not in SUBORDINATORS and rest[0].pos != "GRND":
            yield Proposal([insert_before(subject, f"{aside.form},"), delete(aside.before, comma)], 0.9)


def _closing_tag(sentence: Sentence) -> list[Word] | None:
    """The comma, dash and few words of a tag that ends its sentence."""
    tag = [word for word in sentence.words[:-1] if word.index in sentence.tags]
    if not 2 <= len(tag) <= 4 or tag[-1].after is not sentence.words[-1] or any(word.is_mark for word in tag):
        return None
    dash = tag[0].before
    plain = dash.before.form == "," and sentence.words[-1].form == "." and sum(word.pos == "VERB" for word in tag) == 1
    return [dash.before, dash, *tag] if plain else None


@RULES.at(DASH)
def speech_tag_to_end(dash: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«— Да, — сказал он. — Я приду.» becomes «— Да. Я приду, — сказал он.»"""
    tag, following = _closing_tag(sentence), sentence.following
    if not tag or dash is not tag[1] or not following or following.opens_paragraph or following.words[0].form != DASH:
        return
    if is_plain_statement(following) and (not following.following or following.following.opens_paragraph):
        if len(following.words) <= 16 and not following.words[-2].is_mark:
            moved = f", {context.passage.between(dash, tag[-1])}"
            yield Proposal([replace(tag[0], following.words[0], "."), insert_after(following.words[-2], moved)], 1.0)


@RULES.at(".")
def speech_tag_to_middle(stop: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«— Да. Я приду, — сказал он.» becomes «— Да, — сказал он. — Я приду.»"""
    following = sentence.following
    if (
        stop.after
        or not following
        or not (sentence.opens_paragraph and sentence.in_dialogue and is_plain_statement(sentence))
    ):
        return
    tag = _closing_tag(following)
    if not tag or following.opens_paragraph or following.words[0].is_mark or stop.before.is_mark:
        return
    if not following.following or following.following.opens_paragraph:
        moved = f", {context.passage.between(tag[1], tag[-1])}. {DASH}"
        gone = Patch(tag[0].start, tag[-1].end, "", tag[0].index, tag[-1].index + 1)
        yield Proposal([replace(stop, stop, moved), gone], 1.0)
