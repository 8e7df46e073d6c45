"""Drops and adds the small words that Russian leaves to taste."""

from collections.abc import Iterator

from stylo_tf.anonymization.edits.base import (
    Context,
    Proposal,
    Rules,
    delete,
    in_case_of,
    insert_after,
    insert_before,
    replace,
)
from stylo_tf.anonymization.syntax.clauses import (
    CONDITIONAL,
    ENCLITICS,
    agrees_as_subject,
    has_own_subject,
    has_predicate,
    has_subordinator,
    is_finite,
    verb_after,
)
from stylo_tf.anonymization.syntax.disambiguation import preposition_of
from stylo_tf.anonymization.syntax.grammar import VARYING_PREPOSITIONS, bare_preposition, case_of, preposition_before
from stylo_tf.anonymization.syntax.sentence import Sentence, Word

RULES = Rules("optional words")

_ASKING = {
    "почему",
    "зачем",
    "отчего",
    "где",
    "куда",
    "откуда",
    "кто",
    "чем",
    "когда",
    "сколько",
    "неужели",
    "что",
    "как",
}
_PART_OF_ONESELF = {
    "рука",
    "голова",
    "глаз",
    "нога",
    "лицо",
    "палец",
    "губа",
    "плечо",
    "волос",
    "борода",
    "ус",
    "карман",
}
_PART_OF_ONESELF |= {
    "грудь",
    "колено",
    "шея",
    "лоб",
    "взгляд",
    "взор",
    "жена",
    "муж",
    "мать",
    "отец",
    "шляпа",
    "душа",
    "сердце",
}
_SPEAKING_OF = {"сообщить", "сообщать", "заявить", "заявлять", "рассказать", "рассказывать", "узнать", "предупредить"}
_SPEAKING_OF |= {
    "предупреждать",
    "вспомнить",
    "напомнить",
    "напоминать",
    "забыть",
    "догадаться",
    "догадываться",
    "объявить",
}
_SPEAKING_OF |= {"жалеть", "пожалеть", "сожалеть", "упомянуть", "знать", "помнить"}
_EMPHASISED = {
    "теперь",
    "тут",
    "здесь",
    "там",
    "вот",
    "это",
    "этот",
    "эта",
    "эти",
    "этого",
    "тогда",
    "потому",
    "оттого",
}
_GOING = {
    "прийти",
    "приехать",
    "пойти",
    "поехать",
    "зайти",
    "заехать",
    "выйти",
    "отправиться",
    "приходить",
    "приезжать",
}


def _statement_follows(word: Word, sentence: Sentence) -> bool:
    clause = word.clause()
    whole = len(clause) >= 4 and (has_own_subject(clause) or word.after.form in ("когда", "если"))
    return not sentence.is_question and whole and word.after.form not in ENCLITICS


@RULES.at("и", "а")
def drop_opening_conjunction(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if word is not sentence.first or word.after.is_mark or not _statement_follows(word, sentence):
        return
    # «И» before a noun or a repeated «и» means "too" or "both".
    if word.after.is_subject_pronoun or word.after.pos in ("ADVB", "PREP") or word.after.form in ("когда", "если"):
        means_too = word.form == "и" and word.after.form in (
            "я",
            "ты",
            "мы",
            "вы",
            "так",
            "тут",
            "здесь",
            "там",
            "теперь",
            "у",
        )
        if (
            not means_too
            and (word.form == "а" or word.after.pos != "PREP")
            and word.after.form not in ("то", "потому", "еще")
        ):
            yield Proposal([delete(word, word)], 1.0 if word.form == "и" else 1.3)


@RULES.at("потом", "затем", "теперь", "когда", "между", "вдруг", "тогда", *sorted(_ASKING - {"когда"}))
def add_opening_conjunction(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«А потом», «А где он?», «И вдруг»: these only tie a sentence to the one before."""
    if word is not sentence.first or word.after.is_mark or context.register.formal or word.index == 0:
        return
    asks = (
        word.clause()[-1].after.form == "?"
        and sentence.in_dialogue
        and word.after.form not in (*ENCLITICS, "это", "за", "так")
    )
    tells = not sentence.is_question and not sentence.opens_paragraph and not sentence.has_any({"а", "но"})
    next_step = word.form in ("потом", "затем", "теперь", "когда") or (word.form, word.after.form) == (
        "между",
        "тем",
    )
    if (asks and word.form in _ASKING - {"неужели", "как", "что"}) or (tells and next_step):
        yield Proposal([insert_before(word, "а")], 1.3)
    elif tells and word.form in ("вдруг", "тогда") and not sentence.has_any({"и"}):
        yield Proposal([insert_before(word, "и")], 1.3)


@RULES.at("а")
def drop_conjunction_before_question(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if word is sentence.first and word.after.form in _ASKING - {"что", "как", "когда"} and sentence.is_question:
        if has_predicate(word.clause()) and len(word.clause()) >= 4:
            yield Proposal([delete(word, word)], 1.0)


@RULES.at("да", "вот")
def drop_opening_particle(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Да ведь он ушел», «Да где же он?», «Вот если он придет…»."""
    if word is not sentence.first or len(word.clause()) < 4 or not has_predicate(word.clause()):
        return
    if word.form == "да":
        droppable = (
            word.after.form in ("ведь", "разве", "неужели", "вот", "где", "кто", "зачем", "куда")
            or word.after.is_subject_pronoun
        )
    else:
        droppable = word.after.form in ("если", "теперь", "вчера", "однажды") and not sentence.has_any(CONDITIONAL)
    if droppable:
        yield Proposal([delete(word, word)], 1.2)


@RULES.at("ну")
def drop_opening_filler(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    last = word.after if word.after.form == "," else word
    if (
        word is not sentence.first
        or last.after.is_mark
        or last.after.form in ("и", "да", "уж", "что", "как", "так", "же")
    ):
        return
    clause = last.after.clause()
    if len(clause) >= 3 and has_predicate(clause) and (last is not word or word.after.form in ("а", "вот")):
        yield Proposal([delete(word, last)], 1.0)


@RULES.at("же", "ж")
def drop_question_particle(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    asks = word.before.form in _ASKING and sentence.is_question and word.before is word.clause()[0]
    if asks and len(word.clause()) >= 4 and has_predicate(word.clause()):
        yield Proposal([delete(word, word)], 0.9)


@RULES.at(*sorted(_ASKING - {"что", "как", "когда", "чем"}))
def add_question_particle(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    asks = word is sentence.first and word.clause()[-1].after.form == "?" and not word.after.is_mark
    if (
        asks
        and sentence.in_dialogue
        and not sentence.has_any(ENCLITICS)
        and word.after.form not in ("это", "там", "такой")
    ):
        yield Proposal([insert_after(word, "же")], 1.4)


@RULES.at("ведь", "уж")
def drop_emphatic_particle(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if word.after.is_mark or sentence.is_question or word.before.form in ("так", "не", "да", "а", "вот", "и", "как"):
        return
    if word.form == "ведь":
        # At the head of a clause it gives a reason.
        droppable = word.before.is_subject_pronoun or word.before.form in ("но", "это")
    else:
        droppable = word.before.form in ("очень", "слишком", "совсем", "если", "раз") or word.after.form in (
            "очень",
            "слишком",
        )
    if droppable:
        yield Proposal([delete(word, word)], 1.1)


@RULES.at("NOUN", "NPRO", "VERB", "ADVB", "PRCL", "ADJS", "INFN", "PRED", "ADJF", "CONJ", "UNKN")
def drop_attached_particle(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Скажи-ка», «теперь-то» and «да-с»."""
    emphatic = (
        word.form.endswith("-то")
        and word.form[:-3] in _EMPHASISED
        and not {word.before.form, word.after.form} & {"и", "вот", "не"}
    )
    if (emphatic or word.form.endswith(("-ка", "-с"))) and not word.is_name:
        stem, _, particle = word.text.rpartition("-")
        if len(stem) > 1 and context.usage.form(stem.lower()) >= 20 and stem.lower() not in ("на", "ну"):
            yield Proposal([replace(word, word, stem)], 1.5 if particle == "с" else 1.2)


@RULES.at("я", "ты", "он", "она", "мы", "вы", "они")
def drop_repeated_subject(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я хотел, но я не смог»."""
    conjunction, comma = pronoun.before, pronoun.before.before
    if conjunction.form not in ("но", "что") or comma.form != "," or comma.before.is_mark:
        return
    verb = verb_after(pronoun)
    earlier = comma.before.clause()
    same = any(word.form == pronoun.form for word in earlier) and any(
        agrees_as_subject(pronoun, word) for word in earlier
    )
    no_rival = pronoun.form not in ("он", "она", "они") or (
        conjunction.form == "но" and all(w.pos != "NOUN" for w in earlier)
    )
    if same and no_rival and is_finite(verb) and agrees_as_subject(pronoun, verb) and not has_subordinator(earlier):
        yield Proposal([delete(pronoun, pronoun)], 0.9)


@RULES.at("что")
def add_repeated_subject(conjunction: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я знал, что не успею»: only where the verb's person leaves no doubt."""
    verb = verb_after(conjunction)
    if conjunction.before.form != "," or not is_finite(verb) or not verb.has("1per", "indc"):
        return
    pronoun = "мы" if verb.has("plur") else "я"
    earlier = conjunction.before.before.clause()
    if any(word.form == pronoun for word in earlier) and all(word.form != pronoun for word in verb.clause()):
        yield Proposal([insert_after(conjunction, pronoun)], 1.1 if context.register.dated else 2.1)


@RULES.at("ADJF")
def drop_own_possessive(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он поднял свою руку»."""
    noun = word.after
    if (
        word.lemma != "свой"
        or noun.lemma not in _PART_OF_ONESELF
        or word.before.form in (*VARYING_PREPOSITIONS, "не", "на", "по")
    ):
        return
    contrasts = any(other.form in ("чужой", "его", "ее", "их", "а") for other in sentence.words)
    if word.before.pos in ("VERB", "GRND", "INFN") and not contrasts and noun.lemma not in ("сердце", "душа", "лицо"):
        yield Proposal([delete(word, word)], 1.0)


@RULES.at("если")
def toggle_then(conjunction: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Если придет, то скажу» and «Если придет, скажу»."""
    condition = conjunction.clause()
    comma = condition[-1].after
    result = comma.after.clause()
    opens = conjunction is sentence.first or (conjunction.before is sentence.first and conjunction.before.pos == "CONJ")
    if (
        not opens
        or comma.form != ","
        or comma.after.is_mark
        or not has_predicate(condition)
        or not has_predicate(result)
    ):
        return
    if result[0].form == "то" and len(result) > 2 and result[1].form not in ("есть", "и", "же", "ли"):
        yield Proposal([delete(result[0], result[0])], 0.6)
    elif (result[0].is_subject_pronoun or is_finite(result[0])) and not sentence.has_any({"то", "так", "тогда"}):
        if sum(word.form == "," for word in sentence.words) == 1:
            yield Proposal([insert_before(result[0], "то")], 0.7)


@RULES.at("VERB", "INFN", "GRND")
def toggle_about_that(verb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Узнал о том, что» and «узнал, что»."""
    if verb.lemma not in _SPEAKING_OF or verb.before.form == "не" or verb.before.is_mark:
        return
    ahead = [word for word, _ in zip(verb.following(), range(5), strict=False)]
    forms = [word.form for word in ahead]
    if forms[:4] == ["о", "том", ",", "что"]:
        yield Proposal([delete(ahead[0], ahead[1])], 0.7)
    elif (
        forms[:2] == [",", "что"] and len(ahead) > 2 and not sentence.in_dialogue and has_own_subject(ahead[1].clause())
    ):
        if (
            verb.lemma not in ("знать", "помнить")
            and not verb.dependents("obj")
            and all(word.form not in ("о", "об") for word in verb.clause())
        ):
            yield Proposal([insert_after(verb, "о том")], 1.3)


@RULES.at("чтобы", "чтоб")
def drop_purpose_conjunction(conjunction: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Пришел, чтобы узнать» becomes «пришел узнать»."""
    verb, purpose = conjunction.before.before, conjunction.clause()
    if (
        conjunction.before.form == ","
        and verb.lemma in _GOING
        and verb.before.form != "не"
        and conjunction.after.pos == "INFN"
    ):
        if purpose[-1].after.form == "." and not sentence.has_any(CONDITIONAL):
            yield Proposal([delete(conjunction.before, conjunction)], 0.9)


@RULES.at("и")
def toggle_repeated_preposition(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«В саду и в доме» and «в саду и доме»."""
    first = link.before
    preposition = preposition_of(first) if first.pos == "NOUN" and first.before.pos == "PREP" else None
    if (
        not preposition
        or preposition.before.form in ("и", "ни")
        or bare_preposition(preposition.form) not in ("о", "для", "без", "от", "к", "в", "на")
    ):
        return
    repeated = bare_preposition(link.after.form) == bare_preposition(preposition.form)
    second = link.after.after if repeated else link.after
    if second.pos != "NOUN" or not second.after.is_mark or second.is_name or first.is_name or second.head is not first:
        return
    if len({case_of(reading) for noun in (first, second) for reading in noun.readings}) == 1:
        again = in_case_of(link, preposition_before(preposition.form, second.form))
        yield Proposal(
            [delete(link.after, link.after) if repeated else insert_after(link, again)], 1.0, (first, second)
        )
