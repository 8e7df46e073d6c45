"""Splits sentences."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import FREELY, SPARINGLY, Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.syntax.borders import (
    CONTRASTS,
    Border,
    announces,
    border_at,
    finite_verbs,
    is_aside,
    is_main,
    is_subordinate,
    stands_alone,
    subject_of,
    tells_consequence,
)
from stylo_tf.anonymization.ru.syntax.clauses import (
    CONDITIONAL,
    NEGATIONS,
    agrees_as_subject,
    has_own_subject,
    has_predicate,
    is_full_verb,
    verb_after,
    word_count,
)
from stylo_tf.anonymization.ru.syntax.grammar import GENDERS, NUMBERS
from stylo_tf.anonymization.ru.syntax.seams import capitalised, replace
from stylo_tf.text.typography import DASH, ELLIPSIS

RULES = Rules(families.SENTENCES)

_SEQUELS = word_set("потом затем поэтому причем притом ведь оттого тогда иначе")
_ASKING = word_set("ли разве неужели зачем почему отчего где куда кто как что какой сколько")
_ARRIVING = word_set(
    "войти прийти приехать зайти отправиться вернуться возвратиться поехать пойти переехать уехать выйти пройти "
    "прибыть направиться подняться спуститься поступить перейти привести отвести побежать вбежать"
)
# A conjunction that trails a whole clause, and what it becomes at the head of a sentence.
_TRAILING = {
    "после чего": ["После этого"],
    "в результате чего": ["В результате", "В результате этого"],
    "вследствие чего": ["Вследствие этого"],
    "в связи с чем": ["В связи с этим"],
    "благодаря чему": ["Благодаря этому"],
    "так что": ["Так что"],
    "между тем как": ["Между тем"],
    "тогда как": ["А"],
    "ибо": ["Ведь"],
    "потому что": ["Ведь", "Дело в том, что"],
    "так как": ["Дело в том, что"],
    "поскольку": ["Дело в том, что"],
}
_GUESSING = word_set("вероятно видимо по-видимому видно наверно наверное очевидно должно кажется похоже верно")
_CAUSES = ("ибо", "потому что", "так как", "поскольку")


def _cut(mark: Word, sentence: Sentence, shortest: int = 3) -> Border | None:
    """The border at a mark, if a sentence may end there."""
    border = border_at(mark, sentence)
    if not border or not mark.after or border.shorter_side < shortest or not border.left_is_whole:
        return None
    if border.end.form == "?" and (mark.form != ";" or any(word.lemma in _ASKING for word in border.left)):
        return None
    exclaims = border.end.form == "!" and any(word.lemma in _ASKING for word in border.before[0])
    between_dashes = all(any(word.form == DASH for word in side) for side in (border.left, border.right))
    return None if exclaims or between_dashes else border


def _full_stop(mark: Word, next_word: Word, cost: float) -> Proposal:
    patch = replace(mark, next_word, f". {capitalised(next_word.text)}")
    return Proposal([patch._replace(start=mark.before.end)], cost)


def _sets_a_condition(border: Border) -> bool:
    """«Позови, и он придет»."""
    return any(word.has("impr") or word.form in CONDITIONAL for word in border.left)


@RULES.at(";")
def split_at_semicolon(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    border = border_at(mark, sentence)
    if not border or not mark.after or border.shorter_side < 2 or not any(map(is_main, border.before)):
        return
    in_list = any(word.form == ":" for word in mark.preceding()) and not stands_alone(border.after[0])
    asks = border.end.form == "?" and any(word.lemma in _ASKING for word in border.before[0])
    in_period = sentence.first.form in ("если", "ежели", "когда") and not border.left_is_whole
    whole = border.right_is_whole or (mark.after.form in (*CONTRASTS, "а") and has_predicate(border.right))
    # «Он был добрый человек; весельчак, немного плешив» goes on describing.
    describes = mark.after.pos in ("NOUN", "ADJF") and len(border.after[0]) == 1 and not mark.after.is_name
    if whole and not (describes or in_list or asks or in_period) and mark.after.form != "то":
        yield _full_stop(mark, mark.after, 0.4)


@RULES.at(",")
def split_before_conjunction(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    conjunction = mark.after
    if conjunction.form not in (*CONTRASTS, *_SEQUELS, "а", "и") or not (border := _cut(mark, sentence)):
        return
    clause = next((part for part in border.after if has_predicate(part) and not is_aside(part)), None)
    if not clause or not border.right_is_whole or (conjunction.after.form == "," and conjunction.form != "но"):
        return
    independent = stands_alone(clause) or is_subordinate(border.after[0])
    if conjunction.form in CONTRASTS:
        reported = not border.left_ends_in_main and any(word.form in ("что", "чтобы", "если") for word in border.left)
        shares_subject = border.left_ends_in_main and clause is border.after[0] and is_main(border.before[-1])
        # «Не пугает, но учит» is one statement.
        corrects = conjunction.form == "но" and conjunction.after.pos == "VERB" and mark.before.before.form == "не"
        # «Как она ни старалась, но…» is one construction.
        concedes = any(word.form in ("ни", "хотя", "хоть") for word in border.before[-1])
        fits = not (reported or concedes) and (
            independent or (shares_subject and not corrects and border.shorter_side >= 4)
        )
    else:
        corrects = conjunction.form == "а" and any(word.form in NEGATIONS for word in border.before[-1])
        in_contrast = any(word.form in CONTRASTS for word in border.left[1:]) or border.left[0].form == "то"
        goes_on = {conjunction.form, conjunction.after.form} & {"потом", "затем"} and border.shorter_side >= 4
        fits = border.left_ends_in_main and not (corrects or in_contrast or _sets_a_condition(border))
        paired = any(word.form in ("сперва", "сначала") for word in border.before[-1])
        in_series = conjunction.form == border.before[-1][0].form
        fits = fits and not (paired or in_series) and (independent or bool(goes_on and clause is border.after[0]))
    if fits:
        yield _full_stop(mark, conjunction, 0.7)
        subject = conjunction.after
        if (
            conjunction.form == "и"
            and subject is subject_of(clause)
            and len(clause) > 3
            and not border.has_any(*NEGATIONS)
        ):
            yield _full_stop(mark, subject, 1.3)


@RULES.at(",")
def split_between_clauses(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if mark.after.pos in ("CONJ", "GRND", "PRTF") or not (border := _cut(mark, sentence)):
        return
    last, opening = border.before[-1], border.after[0]
    if not border.parts_two_clauses or any(map(is_subordinate, border.before)):
        return
    if not is_main(last) and not (any(word.pos in ("GRND", "PRTF") for word in last) and mark.after.is_subject_pronoun):
        return
    if not is_main(last) and (
        len(border.before) < 2 or any(map(announces, border.before[:-1])) or last[0].pos == "GRND"
    ):
        return
    if announces(last) or any(word.form in CONDITIONAL or word.has("futr") for word in last):
        return
    # In a series, the last conjunction ties all the clauses together.
    in_series = any(part[0].form in ("и", "а") for part in border.after[1:2]) and len(opening) < 5
    subject = subject_of(opening)
    told = any(map(stands_alone, border.before))
    new_subject = (subject and subject.is_subject_pronoun) or (told and has_own_subject(opening) and len(opening) >= 4)
    if new_subject and len(last) >= 3 and not in_series and (len(opening) >= 3 or not announces(opening)):
        yield _full_stop(mark, mark.after, 1.0)


@RULES.at(":", DASH, ELLIPSIS)
def split_at_colon(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """Or at a dash or a pause. Only where the first half is whole, and announces nothing."""
    if not mark.after.text.islower() or not (border := _cut(mark, sentence)) or not border.parts_two_clauses:
        return
    last = border.before[-1]
    if announces(last) or not any(map(stands_alone, border.before)) or not has_own_subject(border.after[0]):
        return
    conditional = _sets_a_condition(border) or any(word.has("futr") for word in border.left)
    if mark.form != DASH or (is_main(last) and border.left_ends_in_main and not conditional and len(last) >= 4):
        if mark.form != DASH or (not border.has_any(DASH) and mark.after.is_subject_pronoun):
            yield _full_stop(mark, mark.after, 1.0)


@RULES.at(",")
def split_at_trailing_conjunction(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«…, после чего он ушел» becomes «…. После этого он ушел»."""
    if mark.after.pos in ("NOUN", "VERB", "NPRO", "ADJF"):
        return
    opening = mark.after.clause()
    sizes = (size for size in (4, 3, 2, 1) if " ".join(word.form for word in opening[:size]) in _TRAILING)
    size = next(sizes, 0)
    if not size or len(opening) < size + 2 or not (border := _cut(mark, sentence, 4)):
        return
    conjunction, clause = " ".join(word.form for word in opening[:size]), opening[size:]
    if not (border.left_ends_in_main and is_main(clause) and stands_alone(clause)) or _sets_a_condition(border):
        return
    # A later main clause may be the one that this conjunction serves.
    if any(is_main(part) or (is_subordinate(part[:1]) and part[0].form != "что") for part in border.after[1:]):
        return
    denied = conjunction in _CAUSES and any(word.form in ("не", "именно", "лишь") for word in border.before[-1][-2:])
    # After a guess, the conjunction brings evidence and not a cause.
    if conjunction in _CAUSES and any(word.form in _GUESSING for word in border.left):
        return
    if denied or clause[0].form in ("и", "бы", "же", "ведь") or border.has_any("ведь", "дело", "правда"):
        return
    if conjunction != "так что" or not context.register.formal:
        for text in _TRAILING[conjunction]:
            yield Proposal(
                [replace(mark, opening[size - 1], f". {text}")], 1.2, (), SPARINGLY if "," in text else FREELY
            )


@RULES.at("что")
def split_before_consequence(that: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«…, что привело к ссоре» becomes «…. Это привело к ссоре» or «…, и это привело к ссоре»."""
    comma, verb = that.before, verb_after(that.after if that.after.pos == "ADVB" else that)
    if comma.form != "," or not tells_consequence(verb) or not (border := _cut(comma, sentence)):
        return
    last = border.before[-1]
    if last[-1].pos == "NOUN" and not announces(last) and not any(word.lemma in ("тот", "весь") for word in last):
        if not has_own_subject(border.after[0][1:]) and border.left_ends_in_main:
            yield Proposal([replace(comma, that, ". Это")], 0.9)
            yield Proposal([replace(that, that, "и это")], 0.9)


def _pronoun_for(subject: Word, verb: Word) -> str | None:
    if subject.is_subject_pronoun:
        return subject.form
    if not (subject.has("anim") and verb.has("past", "sing")):
        return None
    return "он" if verb.has("masc") else "она" if verb.has("femn") else None


@RULES.at("но", "потом", "затем")
def split_with_pronoun(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он долго ждал ее у ворот, но не дождался ответа» becomes «…. Но он не дождался ответа»."""
    comma = link.before.before if link.before.form == "а" else link.before
    verb = verb_after(link.after if link.after.pos == "ADVB" else link)
    if comma.form != "," or verb is verb.clause()[-1]:
        return
    if not (is_full_verb(verb) and verb.has("past")) or verb.has("neut") or not (border := _cut(comma, sentence)):
        return
    subject, verbs, clause = subject_of(border.before[0]), finite_verbs(border.left), border.after[0]
    if not subject or any(map(is_subordinate, border.before)) or _sets_a_condition(border) or border.has_any("было"):
        return
    others = [word for word in (*border.left, *clause) if word is not subject]
    if any(word.relation == "nsubj" or (agrees_as_subject(word, verb) and word in clause) for word in others):
        return
    shape = verb.grammemes & (NUMBERS | GENDERS)
    if any(one.grammemes & (NUMBERS | GENDERS) != shape for one in verbs) or not is_main(clause):
        return
    rivals = any(shape - NUMBERS <= word.grammemes and (word.has("anim") or word.has("3per")) for word in others)
    pronoun = _pronoun_for(subject, verb)
    if pronoun and not (rivals and pronoun in ("он", "она", "они")):
        opening = capitalised(context.passage.between(comma.after, link))
        yield Proposal([replace(comma, link, f". {opening} {pronoun}")], 1.1, (subject, verb))


@RULES.at("где")
def split_before_place(where: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Мы вошли в зал, где играла музыка» becomes «Мы вошли в зал. Там играла музыка»."""
    comma, place = where.before, where.before.before
    if comma.form != "," or place.pos != "NOUN" or place.before.form not in ("в", "во", "на"):
        return
    if (
        not (border := _cut(comma, sentence))
        or not border.left_ends_in_main
        or place.lemma in ("место", "дом", "город")
    ):
        return
    clause = border.after[0][1:]
    arrives = any(word.lemma in _ARRIVING and word.has("past") for word in border.before[-1])
    if (
        arrives
        and clause
        and is_main(clause)
        and has_own_subject(clause)
        and clause[0].form != "и"
        and word_count(border.right) >= 4
    ):
        if not any(map(is_main, border.after[1:])) and not border.has_any("там", *NEGATIONS, *CONDITIONAL):
            yield Proposal([replace(comma, where, ". Там")], 1.1)


@RULES.at("который", "которая")
def split_off_relative_clause(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """After a name or «своего брата», the clause picks nobody out, and only carries the story on."""
    comma, person = pronoun.before, pronoun.before.before
    gender, text = ("masc", ". Тот") if pronoun.form == "который" else ("femn", ". Та")
    known = person.is_name or person.before.lemma in ("свой", "мой", "наш")
    if comma.form != "," or not (known and person.has("NOUN", "anim", gender)) or person.has("nomn"):
        return
    if not (border := _cut(comma, sentence, 4)) or not border.left_ends_in_main or not is_main(border.before[-1]):
        return
    clause = border.after[0][1:]
    verbs = finite_verbs(clause)
    if verbs and verbs[0].has("past", gender) and is_main(clause) and not any(map(is_main, border.after[1:])):
        yield Proposal([replace(comma, pronoun, text)], 1.4)
