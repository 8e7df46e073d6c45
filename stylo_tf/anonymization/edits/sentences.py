"""Splits and joins sentences."""

from collections.abc import Iterator

from stylo_tf.anonymization.edits.base import Context, Proposal, Rules, capitalised, inside_sentence, replace
from stylo_tf.anonymization.syntax.clauses import (
    CONDITIONAL,
    NEGATIONS,
    has_own_subject,
    has_predicate,
    has_subordinator,
    is_enclosed,
    is_finite,
    is_plain_statement,
    word_count,
)
from stylo_tf.anonymization.syntax.sentence import Sentence, Word

RULES = Rules("sentences")

_CONTRASTS = {"но", "однако", "зато"}
_SEQUELS = {"потом", "затем", "поэтому", "причем"}
# These promise a second half, which must stay in the sentence.
_FIRST_HALVES = {
    "хотя",
    "хоть",
    "пусть",
    "только",
    "если",
    "ежели",
    "коли",
    "стоило",
    "едва",
    "успел",
    "успела",
    "столько",
}
_ANNOUNCING = {
    "так",
    "такой",
    "вот",
    "следующий",
    "один",
    "сказать",
    "говорить",
    "думать",
    "подумать",
    "отвечать",
    "слово",
}
_LONGEST_JOINED = 45


def _may_end_here(mark: Word, sentence: Sentence) -> bool:
    left, right = list(mark.preceding()), list(mark.following())
    return (
        not sentence.is_question
        and not sentence.tags
        and sentence.words[-1].form in (".", "…", ":")
        and not is_enclosed(mark)
        and not mark.after.is_mark
        and not mark.before.is_mark
        and min(word_count(left), word_count(right)) >= 3
        and has_predicate(left)
        and has_predicate(right)
        and all(word.form != ":" for word in left)
    )


def _full_stop(mark: Word, next_word: Word) -> Proposal:
    return Proposal([replace(mark, next_word, f". {capitalised(next_word.text)}")], 0.7)


@RULES.at(";")
def split_at_semicolon(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    clause = mark.after.clause()
    if _may_end_here(mark, sentence) and not has_subordinator([*clause[:2], sentence.first]):
        if has_predicate(clause) or mark.after.form in (*_CONTRASTS, "а"):
            yield _full_stop(mark, mark.after)._replace(cost=0.4)


@RULES.at(",")
def split_before_conjunction(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    conjunction = mark.after
    if conjunction.form not in (*_CONTRASTS, *_SEQUELS, "а", "и") or not _may_end_here(mark, sentence):
        return
    left, clause = list(mark.preceding()), conjunction.clause()
    if any(word.form in _FIRST_HALVES for word in left) or has_subordinator([sentence.first, *clause[1:3]]):
        return
    if conjunction.form in _CONTRASTS:
        may_share_subject = context.register.dated and not has_subordinator(left)
        fits = has_predicate(clause) if may_share_subject else has_own_subject(clause)
        fits = fits and len(clause) > 1 and not has_subordinator(mark.before.clause()[:2])
    else:
        corrects = conjunction.form == "а" and any(word.form in NEGATIONS for word in mark.before.clause())
        commands = any(word.has("impr") or word.form in CONDITIONAL for word in left)
        in_contrast = any(word.form in _CONTRASTS for word in left[:-1])
        fits = not (has_subordinator(left) or corrects or commands or in_contrast) and has_own_subject(clause)
    if fits:
        yield _full_stop(mark, conjunction)
        if conjunction.form == "и" and not clause[1].is_name and clause[1].is_subject_pronoun:
            yield _full_stop(mark, conjunction.after)._replace(cost=1.3)


@RULES.at(",")
def split_between_clauses(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if not mark.after.is_subject_pronoun or not _may_end_here(mark, sentence):
        return
    left = list(mark.preceding())
    plain = not has_subordinator(left) and not any(
        w.pos == "GRND" or w.form in (*_FIRST_HALVES, *CONDITIONAL) for w in left
    )
    before = mark.before.clause()
    if plain and len(before) >= 4 and has_own_subject(before) and has_own_subject(mark.after.clause()):
        yield _full_stop(mark, mark.after)._replace(cost=1.0)


def _joinable(mark: Word, sentence: Sentence) -> Sentence | None:
    following = sentence.following
    if mark is not sentence.words[-1] or not following or following.opens_paragraph or mark.before.is_mark:
        return None
    words = [*sentence.words, *following.words]
    plain = is_plain_statement(sentence) and is_plain_statement(following) and not following.words[0].is_mark
    simple = not any(word.form in (":", ";", "(", ")") for word in words) and word_count(words) <= _LONGEST_JOINED
    whole = has_predicate(sentence.words) and has_predicate(following.words) and len(mark.before.form) > 1
    return following if plain and simple and whole and word_count(sentence.words) >= 3 else None


@RULES.at(".")
def join_at_conjunction(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    following = _joinable(mark, sentence)
    if not following or following.first.form not in ("но", "а", "и", "однако", "зато", "поэтому"):
        return
    conjunction = following.first
    # After a subordinate clause, the second sentence would read as part of it.
    if has_subordinator(mark.before.clause()) or sentence.has_any({conjunction.form, "но", "однако"} - {"и"}):
        return
    if has_predicate(conjunction.clause()) and (conjunction.form != "и" or has_own_subject(conjunction.clause())):
        yield Proposal([replace(mark, conjunction, f", {conjunction.form}")], 0.8, (conjunction.after, mark.before))


@RULES.at(".")
def join_with_semicolon(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    following = _joinable(mark, sentence)
    if not following or not context.register.literary:
        return
    first = following.first
    continues = first.form in ("он", "она", "они", "оно", "это", "но", "ему", "ей", "его", "ее")
    if (continues or context.register.dated) and any(map(is_finite, following.words)) and first.pos != "INTJ":
        yield Proposal([replace(mark, first, f"; {inside_sentence(first)}")], 0.9 if continues else 1.4)


@RULES.at(":")
def split_at_colon(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """Only where the first half is whole, and the second explains it."""
    if not mark.after.is_subject_pronoun or not mark.after.text.islower() or not _may_end_here(mark, sentence):
        return
    left = mark.before.clause()
    announces = left[-1].pos in ("VERB", "INFN", "GRND", "ADJF", "NPRO") or any(
        word.lemma in _ANNOUNCING for word in left
    )
    if not announces and len(left) >= 4 and has_own_subject(left) and has_own_subject(mark.after.clause()):
        yield _full_stop(mark, mark.after)._replace(cost=1.0)
