"""Joins sentences."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.syntax.borders import (
    CONTRASTS,
    Border,
    announces,
    border_at,
    finite_verbs,
    is_main,
    is_subordinate,
    stands_alone,
    subject_of,
    tells_consequence,
)
from stylo_tf.anonymization.ru.syntax.clauses import (
    CONDITIONAL,
    COORDINATORS,
    NEGATIONS,
    has_predicate,
    is_full_verb,
    is_subject_this,
    verb_after,
    word_count,
)
from stylo_tf.anonymization.ru.syntax.grammar import GENDERS
from stylo_tf.anonymization.ru.syntax.seams import inside_sentence, replace
from stylo_tf.text.typography import DASH

RULES = Rules(families.SENTENCES)

_LINKS = word_set("но а и однако зато поэтому причем ведь потом затем ибо иначе")
_POINTING_BACK = word_set("он она они оно это ему ей им его ее их там этот эта эти этого этим")
_LONGEST_JOINED, _LONGEST_LOOSELY_JOINED = 45, 22


def _seam(stop: Word, sentence: Sentence, longest: int = _LONGEST_JOINED) -> Border | None:
    """The border at a full stop, if the two sentences could be one."""
    following = sentence.following
    if stop.after or not following or len(stop.before.form) < 2 or not (border := border_at(stop, sentence)):
        return None
    if word_count([*sentence.words, *following.words]) > longest or border.has_any(":", "(", ")"):
        return None
    # A lower-case word after a stop tells of an abbreviation.
    plain = border.next.text[0].isupper() and border.end.form in (".", "…", ";") and border.next.pos != "INTJ"
    return border if plain and any(map(is_main, border.before)) and word_count(border.left) >= 2 else None


def _joined(border: Border, link: str, cost: float) -> Proposal:
    """Holds the second sentence's stop as well, so that no third is joined and no other dash comes in."""
    held = (border.end,) if link.strip() in (DASH, ":") else ()
    return Proposal([replace(border.mark, border.next, f"{link} {inside_sentence(border.next)}")], cost, held)


def _has_antecedent(pronoun: Word, border: Border) -> bool:
    if pronoun.form == "там":
        return any(word.form in ("в", "во", "на", "у", "к", "там") for word in border.left)
    if not pronoun.is_subject_pronoun:
        return True
    named = [word for word in border.left if word.pos in ("NOUN", "NPRO", "VERB")]
    if pronoun.has("plur"):
        return any(word.has("plur") for word in named)
    return any(word.is_name or word.grammemes & pronoun.grammemes & GENDERS for word in named)


def _continues(border: Border) -> bool:
    """Whether the second sentence speaks of what the first has named."""
    opening = border.after[0]
    after_preposition = opening[0].pos == "PREP" and opening[0].after.has("NPRO", "3per")
    same_speaker = opening[0].form in ("я", "мы", "ты", "вы") and any(w.lemma == opening[0].form for w in border.left)
    points_back = opening[0].form in _POINTING_BACK and _has_antecedent(opening[0], border)
    return points_back or after_preposition or same_speaker


@RULES.at(".")
def join_at_conjunction(stop: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if not (border := _seam(stop, sentence)):
        return
    link = border.next
    paired = (link.form, link.after.form) in (("потому", "что"), ("так", "что"), ("то", "есть"), ("при", "этом"))
    if not (link.form in _LINKS or paired) or not has_predicate(border.right) or link.after.form == "вот":
        return
    # «При этом известии» is no conjunction.
    if link.form == "при" and any("loct" in reading.grammemes for reading in link.after.after.readings):
        return
    # After a subordinate clause, the second sentence would read as part of it.
    relative_only = not any(word.form in ("что", "чтобы", "чтоб", "если", "как", "будто") for word in border.left)
    if not (border.left_ends_in_main or (link.form in CONTRASTS and relative_only)):
        return
    rivals = {*CONTRASTS, "а"} if link.form in (*CONTRASTS, "а") else {link.form} - {"и"}
    if any(word.form in rivals for word in (*border.left, *border.right[1:])) or border.left[0].form == link.form:
        return
    if link.form in ("потом", "затем") and not finite_verbs(border.before[-1]):
        return
    if link.form in (*CONTRASTS, "а") or paired or is_main(border.after[0]):
        if (link.form != "и" or stands_alone(border.after[0])) and (link.after.form != "," or link.form == "но"):
            yield Proposal([replace(stop, link, f", {link.form}")], 0.8, (link.after, stop.before))
            short = word_count([*border.left, *border.right]) <= _LONGEST_LOOSELY_JOINED and not sentence.tags
            if (
                link.form in ("и", "но", "ведь", "зато")
                and short
                and not (border.has_any(DASH) or context.register.formal)
            ):
                yield _joined(border, f" {DASH}", 1.3)


@RULES.at(".")
def join_with_semicolon(stop: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if context.register.informal or not (border := _seam(stop, sentence)) or not border.right_is_whole:
        return
    if any(word.form == ";" for word in sentence.words) or border.end.form == ";" or border.shorter_side < 3:
        return
    if _continues(border) and (context.register.literary or not sentence.in_dialogue):
        yield _joined(border, ";", 0.9 if context.register.literary else 1.5)
    elif context.register.dated and border.next.form not in ("и", "ну", "да", "нет", "вот", "итак", "однажды"):
        # A paragraph of dialogue may pass to the narrator unmarked.
        if not sentence.in_dialogue or not any(word.is_name for word in border.after[0]):
            yield _joined(border, ";", 0.9 if border.next.form == "но" else 1.4)


@RULES.at(".")
def join_with_comma(stop: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    border = _seam(stop, sentence, _LONGEST_LOOSELY_JOINED)
    if not border or not border.parts_two_clauses or not border.left_ends_in_main or border.has_any(DASH):
        return
    if len(border.before) + len(border.after) > 4 or not is_main(border.before[-1]) or context.register.formal:
        return
    first, second = finite_verbs(border.before[-1]), finite_verbs(border.after[0])
    one_scene = bool(first and second) and all(verb.has("impf", "past") for verb in (*first, *second))
    if _continues(border) and border.next.pos != "ADJF":
        yield _joined(border, ",", 1.2)
    elif one_scene and len(border.before) + len(border.after) <= 3 and subject_of(border.after[0]) is border.next:
        if context.register.dated and not announces(border.before[-1]):
            yield _joined(border, ",", 1.6)


@RULES.at(".")
def join_with_and(stop: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Дверь открылась. Вошел слуга» becomes «Дверь открылась, и вошел слуга»."""
    if not (border := _seam(stop, sentence, 28)):
        return
    first = border.next
    comments = first.form == "это" and border.parts_two_clauses and border.left_ends_in_main
    verb = first.after.after if first.after.pos == "NPRO" else first.after
    comments = comments and is_full_verb(verb) and is_subject_this(first, verb)
    follows = border.is_sequel and (context.register.dated or border.is_one_episode)
    if follows or (comments and not border.has_any("и", "а", *CONTRASTS)):
        yield _joined(border, ", и", 1.4)


@RULES.at(".")
def join_as_consequence(stop: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«…. Это привело к ссоре» becomes «…, что привело к ссоре»."""
    border = _seam(stop, sentence, 35)
    if border and border.next.form == "это" and border.left_ends_in_main and not announces(border.before[-1]):
        this = border.next
        if tells_consequence(this.after.after if this.after.pos == "ADVB" else this.after) and not border.has_any(
            "что"
        ):
            yield Proposal([replace(stop, this, ", что")], 1.0)


@RULES.at(".")
def join_with_colon(stop: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    border = _seam(stop, sentence, 35)
    if border and border.explains and _continues(border) and len(border.before) <= 2 and border.next.form != "это":
        yield _joined(border, ":", 1.2)


@RULES.at(".")
def join_with_dash(stop: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    border = _seam(stop, sentence, 32)
    if not border or border.has_any(DASH) or not border.left_ends_in_main or not _continues(border):
        return
    comments = border.next.form == "это" and len(border.after[0]) > 2 and not is_subordinate(border.after[0])
    # Between longer sentences, a dash needs something to explain.
    brief = len(border.before) + len(border.after) <= 3 and word_count([*border.left, *border.right]) <= 12
    if (comments or border.explains or (brief and border.elaborates)) and len(border.before) <= 3 and not sentence.tags:
        yield _joined(border, f" {DASH}", 1.2)


@RULES.at(".")
def join_without_pronoun(stop: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он встал. Он вышел из дома» becomes «Он встал и вышел из дома»."""
    border = _seam(stop, sentence, 30)
    if not border or not border.next.is_subject_pronoun or any(map(is_subordinate, border.before)):
        return
    pronoun, subject, verbs = border.next, subject_of(border.before[0]), finite_verbs(border.left)
    verb = verb_after(pronoun.after if pronoun.after.pos == "ADVB" else pronoun)
    if not subject or not verbs or not is_full_verb(verb) or not all(map(is_full_verb, verbs)):
        return
    people = [word for word in border.left if word.relation == "nsubj" or word.has("anim") or word.has("3per")]
    alone = all(word is subject or (word.is_name and word.before is subject) for word in people)
    same = subject.form == pronoun.form or (subject.has("anim") and alone and pronoun.has("3per"))
    shape = {"sing", "plur", "masc", "femn", "neut", "past", "pres", "futr", "1per", "2per", "3per", "perf"}
    if not same or any(one.grammemes & shape != verb.grammemes & shape for one in verbs):
        return
    if border.has_any(DASH, *CONDITIONAL, *CONTRASTS, "а") or any(map(stands_alone, border.before[1:])):
        return
    # What someone has noticed is the cause of the first action, not its sequel.
    if verb.lemma in ("узнать", "понять", "вспомнить", "увидеть", "услышать"):
        return
    held = (subject, verb)
    yield Proposal([replace(stop, pronoun, ",")], 1.3, held)
    if not border.has_any(*COORDINATORS, *NEGATIONS) and is_main(border.before[-1]) and len(verbs) < 3:
        yield Proposal([replace(stop, pronoun, " и")], 1.2, held)
