"""Moves clauses, gerunds' phrases and forms of address."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.gerunds import FROZEN_GERUNDS, POSTURES
from stylo_tf.anonymization.ru.rules.kit import Context, Patch, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.syntax.borders import finite_verbs, is_subordinate, stands_alone, subject_of
from stylo_tf.anonymization.ru.syntax.clauses import COORDINATORS, has_own_subject, has_predicate, is_finite
from stylo_tf.anonymization.ru.syntax.seams import delete, insert_after, insert_before, quote
from stylo_tf.text.typography import DASH

RULES = Rules(families.CLAUSE_ORDER)

_POINTING_BACK = word_set("он она оно они его ее их это этот тот там туда тогда так тут такой")
_TIED_TO_CLAUSE = word_set("только даже случае то уже еще лишь тогда так того тем значит особенно ведь вот же")
_ADDRESSES = word_set(
    "батюшка матушка брат братец сударь сударыня барин барыня барышня голубчик голубушка мама папа маменька папенька "
    "дядя тетя дядюшка тетушка бабушка дедушка господа друзья ребята доктор князь граф княгиня графиня друг"
)


def _without(words: list[Word]) -> Patch:
    """Takes these words away, with the comma before them."""
    comma = words[0].before
    return Patch(comma.before.end, words[-1].end, "", comma.index, words[-1].index + 1)


def _two_clauses(sentence: Sentence) -> tuple[list[Word], list[Word]] | None:
    marks = [word for word in sentence.words[1:-1] if word.is_mark]
    if sentence.words[-1].form not in (".", "!") or sentence.words[0].form not in (DASH, sentence.first.form):
        return None
    if len(marks) != 1 or marks[0].form != "," or marks[0].before.is_mark or marks[0].after.is_mark:
        return None
    return marks[0].before.clause(), marks[0].after.clause()


@RULES.at("если", "ежели", "когда", "пока", "чтобы", "чтоб", "хотя", "поскольку")
def swap_main_and_subordinate(conjunction: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    clauses = _two_clauses(sentence)
    if not clauses or conjunction not in (clauses[0][0], clauses[1][0]):
        return
    first, second = clauses
    main, subordinate = (second, first) if conjunction is first[0] else (first, second)
    resumes = main is second and main[0].form == "то" and len(main) > 2
    main = main[resumes:]
    # A pronoun must not come to stand before the noun that it means.
    pointers = [word for word in second[resumes:] if word.lemma in _POINTING_BACK]
    meant = any(word.pos == "NOUN" or word.form.endswith(("-то", "-нибудь", "-либо")) for word in first)
    if (pointers and meant) or main[0].form in COORDINATORS or is_subordinate(main):
        return
    commands = any(word.has("VERB", "impr") for word in main)
    purpose = conjunction.form in ("чтобы", "чтоб")
    if not (stands_alone(main) or commands) or not (has_predicate(subordinate) or purpose) or main[-1].has("tran"):
        return
    if any(word.form in _TIED_TO_CLAUSE or word.form == "и" or (word.form == "не" and purpose) for word in main):
        return
    if conjunction.form == "когда" and not (commands or subject_of(main)):
        return
    # After the main clause, «когда» and «чтобы» may be its object, and «пока» may mean "until".
    if conjunction is second[0]:
        events = all(any(word.has("VERB", "past") for word in clause) for clause in clauses)
        timed = conjunction.form == "когда" and events and any(word.has("VERB", "perf") for word in main)
        timed = timed and not any(word.pos == "NOUN" for word in main[-1:]) and not any(w.has("tran") for w in main)
        if not (timed or conjunction.form in ("если", "ежели", "поскольку")) or not has_own_subject(subordinate):
            return
    moved = quote(context.passage, first[0], first[-1])
    gone = delete(first[0], second[0] if resumes else first[-1].after)
    yield Proposal([gone, insert_after(second[-1], f", {moved}")], 1.3, (sentence.words[-1],))


def _is_movable_gerund(phrase: list[Word]) -> bool:
    """Whether a phrase is a gerund's, and holds no pronoun that must follow its noun."""
    opens = any(word.pos == "GRND" and word.sure and word.form not in FROZEN_GERUNDS for word in phrase[:2])
    tied = any(word.lemma in _POINTING_BACK or word.form in (*COORDINATORS, *_TIED_TO_CLAUSE) for word in phrase)
    return (
        opens
        and phrase[0].pos in ("GRND", "ADVB", "PRCL")
        and not (tied or has_predicate(phrase) or is_subordinate(phrase))
    )


@RULES.at("GRND")
def gerund_across_clause(gerund: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он шел по улице, напевая песню» and «Напевая песню, он шел по улице»."""
    if not (clauses := _two_clauses(sentence)) or sentence.in_dialogue:
        return
    first, second = clauses
    phrase, main = (first, second) if gerund in first else (second, first)
    verbs = finite_verbs(main)
    if not _is_movable_gerund(phrase) or len(verbs) != 1 or subject_of(main) is not main[0] or len(main) < 4:
        return
    if is_subordinate(main) or any(word.form in ("не", "и", *_TIED_TO_CLAUSE) or word.pos == "INFN" for word in main):
        return
    # Behind the verb, a gerund may tell what came of the action, and then it cannot stand in front.
    if gerund.has("impf") and (phrase is second or not any(word.lemma in _POINTING_BACK for word in main[1:])):
        moved = quote(context.passage, phrase[0], phrase[-1])
        if phrase is first:
            yield Proposal(
                [delete(first[0], first[-1].after), insert_after(second[-1], f", {moved}")], 1.3, (sentence.words[-1],)
            )
        elif (
            verbs[0].lemma in POSTURES
            and len(phrase) <= 6
            and not {word.lemma for word in phrase} & {"свой", "себя", "его", "при"}
        ):
            yield Proposal([insert_before(first[0], f"{moved},"), _without(second)], 1.4)


@RULES.at("GRND")
def gerund_across_tag(gerund: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«— сказал он, улыбаясь» becomes «— улыбаясь, сказал он»."""
    phrase = gerund.clause()
    comma, end = phrase[0].before, phrase[-1].after
    if gerund.index not in sentence.tags or comma.form != "," or comma.before.is_mark or len(phrase) > 4:
        return
    tag = comma.before.clause()
    closes = end.form == "." or end.after.form == DASH
    if (
        closes
        and tag[0].before.form == DASH
        and is_finite(tag[0])
        and 2 <= len(tag) <= 3
        and _is_movable_gerund(phrase)
    ):
        moved = context.passage.between(phrase[0], phrase[-1])
        yield Proposal([insert_before(tag[0], f"{moved},"), _without(phrase)], 1.1)


def _is_address(words: list[Word]) -> bool:
    calls = all((word.is_name and word.has("anim", "nomn")) or word.form in _ADDRESSES for word in words)
    return calls and len(words) <= 2


def _speaks_to_someone(clause: list[Word]) -> bool:
    addressed = any(word.has("VERB", "impr") or word.lemma in ("ты", "вы") for word in clause)
    return addressed and has_predicate(clause) and clause[0].form not in (*COORDINATORS, "ну", "так", "что", "вот")


@RULES.at(",")
def address_across_clause(comma: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Маша, иди сюда!» and «Иди сюда, Маша!»"""
    if not sentence.in_dialogue or comma.before.is_mark or comma.after.is_mark:
        return
    first, second = comma.before.clause(), comma.after.clause()
    end = second[-1].after
    ends = end.form in (".", "!", "?") or (end.after.after.index in sentence.tags and end.after.form == DASH)
    if (
        first[0] is not sentence.first
        or first[0].before.form not in ("", DASH)
        or not ends
        or first[0].index in sentence.tags
    ):
        return
    if _is_address(first) and _speaks_to_someone(second) and len(second) <= 8:
        moved = quote(context.passage, first[0], first[-1])
        yield Proposal([delete(first[0], comma), insert_after(second[-1], f", {moved}")], 1.0)
    elif _is_address(second) and _speaks_to_someone(first) and 2 <= len(first) <= 8:
        yield Proposal(
            [insert_before(first[0], f"{context.passage.between(second[0], second[-1])},"), _without(second)], 1.0
        )
