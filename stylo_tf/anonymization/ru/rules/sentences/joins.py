"""Joins two sentences into one."""

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    CONTRASTS,
    DASH,
    ELLIPSIS,
    GENDERS,
    Border,
    Context,
    Proposal,
    Proposals,
    Rules,
    Sentence,
    Word,
    border_at,
    finite_verbs,
    has_form,
    has_predicate,
    in_reach_of_source,
    inside_sentence,
    is_main,
    reads,
    replace,
    stands_alone,
    word_count,
    word_set,
)

RULES = Rules(families.SENTENCES)

_LINKS = CONTRASTS | word_set("а и поэтому причем ведь потом затем ибо иначе")
_POINTING_BACK = word_set("он она они оно это ему ей им его ее их этот эта эти этого этим")
_LONGEST, _LONGEST_LOOSELY_JOINED = 45, 22


def _seam(stop: Word, sentence: Sentence, longest: int) -> Border | None:
    """The border at a full stop, if the two sentences could be one."""
    following = sentence.following
    if stop.after or not following or len(stop.before.form) < 2 or not (border := border_at(stop, sentence)):
        return None
    if word_count([*sentence.words, *following.words]) > longest or border.has_any(":", "(", ")"):
        return None
    # A lower-case word after a stop tells of an abbreviation.
    plain = border.next.text[0].isupper() and border.end.form in (".", ELLIPSIS, ";") and border.next.pos != "INTJ"
    return border if plain and any(map(is_main, border.before)) and word_count(border.left) >= 2 else None


def _joined(border: Border, mark: str, cost: float) -> Proposal:
    return Proposal([replace(border.mark, border.next, f"{mark} {inside_sentence(border.next)}")], cost)


def _continues(border: Border) -> bool:
    """Whether the second sentence speaks of what the first has named."""
    first = border.next
    if first.form in ("я", "мы", "ты", "вы"):
        return any(word.lemma == first.form for word in border.left)
    if first.is_subject_pronoun:
        shape = {"plur"} if first.has("plur") else first.grammemes & GENDERS
        return any(word.is_name or word.has(*shape) for word in border.left if word.pos in ("NOUN", "NPRO", "VERB"))
    return first.form in _POINTING_BACK or (first.pos == "PREP" and first.after.has("NPRO", "3per"))


@RULES.at(".", unless=[in_reach_of_source])
def join_at_conjunction(stop: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Я долго искал ключи. Но они лежали в кармане»."""
    if not (border := _seam(stop, sentence, _LONGEST)):
        return
    link, opening = border.next, border.after[0]
    paired = reads(link, "потому что", "так что", "то есть")
    if not (link.form in _LINKS or paired) or not has_predicate(border.right) or link.after.form in ("вот", ","):
        return
    # After a subordinate clause, the second sentence would read as part of it.
    relative_only = not has_form(border.left, "что", "чтобы", "чтоб", "если", "как", "будто")
    if not (border.left_ends_in_main or (link.form in CONTRASTS and relative_only)):
        return
    rivals = {*CONTRASTS, "а"} if link.form in (*CONTRASTS, "а") else {link.form} - {"и"}
    if has_form([*border.left, *border.right[1:]], *rivals) or border.left[0].form == link.form:
        return
    goes_on = is_main(opening) and finite_verbs(border.before[-1]) and (link.form != "и" or stands_alone(opening))
    if link.form in (*CONTRASTS, "а") or paired or goes_on:
        yield Proposal([replace(stop, link, f", {link.form}")], 0.8, (link.after, stop.before))


@RULES.at(".")
def join_with_semicolon(stop: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Брат вернулся домой поздно; он очень устал»."""
    border = _seam(stop, sentence, _LONGEST)
    if not border or not border.right_is_whole or border.shorter_side < 3:
        return
    if (
        sentence.has_any({";"})
        or border.end.form == ";"
        or border.next.form in word_set("и ну да нет вот итак однажды")
    ):
        return
    if _continues(border) or border.next.form == "но":
        yield _joined(border, ";", 0.9)
    # A paragraph of dialogue may pass to the narrator unmarked.
    elif not sentence.in_dialogue or not any(word.is_name for word in border.after[0]):
        yield _joined(border, ";", 1.4)


@RULES.at(".", unless=[in_reach_of_source])
def join_with_comma(stop: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Брат вернулся домой поздно, он очень устал»."""
    border = _seam(stop, sentence, _LONGEST_LOOSELY_JOINED)
    if not border or not border.parts_two_clauses or not border.left_ends_in_main or border.has_any(DASH):
        return
    if len(border.before) + len(border.after) <= 4 and is_main(border.before[-1]):
        if _continues(border) and border.next.pos != "ADJF":
            yield _joined(border, ",", 1.2)
