"""Swaps a form of a word for an equal one: «рукою», «счастие», «скорей»."""

import re
from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.small_words import is_negated, is_spoken, verb_before
from stylo_tf.anonymization.ru.syntax.disambiguation import attributes_of, preposition_of
from stylo_tf.anonymization.ru.syntax.grammar import case_of
from stylo_tf.anonymization.ru.syntax.seams import in_case_of, replace

RULES = Rules(families.WORD_FORMS)

_SUFFIX = re.compile("(?P<stem>[а-я]{2,}[аеяи]н|(?:не)?счаст)(?P<link>[иь])(?P<ending>е|я|ю|ем|ям|ями|ях)")
# With these stems the two spellings are two words.
_TWO_WORDS = {"воскресен", "варен", "печен", "солен", "жарен", "сиден", "крещен"}
_LOCATING = word_set("в во на о об при")
_GOODS = word_set("чай сахар табак суп сыр коньяк квас мед")
_MASSES = word_set("народ снег воздух шум страх смех")
_AMOUNTS = word_set("много мало немного сколько столько")
_TAKING_SOME = _AMOUNTS | word_set("выпить напиться налить попить хотеть дать купить принести стакан чашка кусок")
_MILD = word_set(
    "скорее скорей быстрее ближе дальше лучше больше крепче тише внимательнее подробнее удобнее раньше чаще"
)
_SUPERLATIVES = word_set("важный крупный сильный богатый сложный древний красивый интересный известный опасный")


def _variant(word: Word, form: str, cost: float) -> Proposal:
    return Proposal([replace(word, word, in_case_of(word, form))], cost)


@RULES.at("NOUN", "ADJF", "PRTF", "NPRO")
def instrumental_ending(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if word.form == "ней" and word.before.form in ("с", "за", "над", "перед", "под") and context.register.dated:
        yield _variant(word, "нею", 0.6)
    if word.is_name or not word.sure or any(case_of(reading) != "ablt" for reading in word.readings):
        return
    if word.form.endswith(("ою", "ею")) and word.form != "ею":
        yield _variant(word, word.form[:-1] + "й", 0.2)
    elif word.form.endswith(("ой", "ей")) and context.register.dated and word.form != "ей":
        # Case is in doubt less after a preposition, or in «мной» and «собой».
        certain = (
            word.form in ("мной", "тобой", "собой")
            or word.pos == "NOUN"
            or word.before.form in ("с", "со", "над", "перед")
            or (word in attributes_of(word.after) and word.after.form.endswith(("ой", "ою", "ью", "ей", "ею")))
        )
        if certain and context.usage.form(word.form[:-1] + "ю") >= 5:
            yield _variant(word, word.form[:-1] + "ю", 0.6)


@RULES.at("NOUN")
def soft_sign_in_suffix(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    match = _SUFFIX.fullmatch(word.form)
    if not match or word.is_name or not word.has("neut") or match["stem"] in _TWO_WORDS:
        return
    softens = match["link"] == "и"
    # The locative of «отчаянье» is «отчаянии», not «отчаяние».
    preposition = preposition_of(word)
    if not softens and match["ending"] == "е" and preposition and preposition.form in _LOCATING:
        if not word.before.form.endswith(("ое", "ее", "это")) or word.before.form == "ее":
            return
    other = match["stem"] + ("ь" if softens else "и") + match["ending"]
    ours, theirs = context.usage.form(word.form), context.usage.form(other)
    if theirs > ours or (theirs >= max(8, ours / 12) and context.register.dated):
        if not softens or context.register.dated or "счаст" in other:
            yield _variant(word, other, 0.8 if softens else 0.3)


@RULES.at("COMP")
def comparative_ending(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if word.in_set_phrase:
        return
    if word.sure and word.form.endswith("ей") and context.attested(word.form[:-1] + "е"):
        yield _variant(word, word.form[:-1] + "е", 0.3)
    elif word.sure and word.form.endswith("ее") and context.register.allows("coll", word, sentence):
        if context.usage.form(word.form[:-1] + "й") >= 30 and word.form not in ("позднее", "ранее", "далее"):
            yield _variant(word, word.form[:-1] + "й", 0.7)


@RULES.at("NOUN")
def partitive_ending(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Стакан чаю» and «стакан чая»."""
    # After a verb, «народу» is a dative.
    measures = _TAKING_SOME if word.lemma in _GOODS else _AMOUNTS if word.lemma in _MASSES else ()
    if word.before.lemma not in measures or word.after.pos in ("ADJF", "NOUN"):
        return
    other = word.form[:-1] + {"у": "а", "ю": "я", "а": "у", "я": "ю"}.get(word.form[-1], "")
    if word.form[-1] in "ую" and word.before.lemma != "дать":
        yield _variant(word, other, 0.6)
    elif word.form[-1] in "ая" and (context.register.dated or is_spoken(word, sentence, context)):
        yield _variant(word, other, 0.9)


@RULES.at("GRND")
def gerund_suffix(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Сказавши» and «сказав»; «увидя» and «увидев»."""
    if not word.sure or not word.has("perf") or word.in_set_phrase or word.before.lemma == "быть":
        return
    # «Пришел выпивши» tells a state.
    if word.form in ("выпивши", "подвыпивши") and word.after.is_mark:
        return
    plain = context.inflector.inflect(word.lemma, {"GRND", "past"})
    if plain and plain.word != word.form and word.form.endswith(("вши", "я", "ясь", "ась")):
        if context.usage.form(plain.word) >= 5 and word.form not in ("спустя", "погодя", "судя", "очертя"):
            yield _variant(word, plain.word, 0.6)
    elif context.register.dated:
        for form in context.inflector.paradigm(word.lemma):
            # Most others in -я live on only in idioms: «сложа руки».
            usual = form.word.endswith(("вши", "сь")) or form.word in ("увидя", "услыша", "заметя")
            if form.pos == "GRND" and form.word != word.form and usual and context.usage.form(form.word) >= 15:
                yield _variant(word, form.word, 1.2)


@RULES.at("COMP", "ADVB")
def mild_comparative(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Иди скорее» and «иди поскорее»: only after a command or an infinitive, with nothing to compare."""
    plain = word.form.removeprefix("по")
    if word.form not in _MILD and plain not in _MILD:
        return
    verb = verb_before(word) or (word.after if word.after.pos == "INFN" else verb_before(word.before.before))
    # After «но» or «а», «скорее» means "rather".
    bound = word.before.form in ("можно", "еще", "все", "гораздо", "не", "тем", "чем", "и", "но", "а")
    if bound or sentence.has_any({"чем", "нежели"}):
        return
    if word.after.pos in ("NOUN", "NPRO", "ADJF", "NUMR") or word.after.form == "и" or word.in_set_phrase:
        return
    if word.form not in _MILD:
        if verb and plain not in ("дальше", "лучше", "больше", "раньше"):
            yield _variant(word, plain, 0.9)
    elif word.form not in ("дальше", "лучше", "больше", "раньше") and not context.register.formal:
        urged = verb.has("impr") and verb is word.before
        if urged or (
            verb.has("INFN", "perf") and word.form.startswith(("скор", "быстр")) and word.before.pos != "PNCT"
        ):
            yield _variant(word, "по" + word.form, 1.0)


@RULES.at("более")
def simple_comparative(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Более удобен» becomes «удобнее»."""
    quality = word.after
    short = quality.pos == "ADJS" or (quality.pos == "ADVB" and quality.form.endswith("но"))
    # Beside a negation, «более» means "any longer".
    if (
        short
        and not is_negated(word)
        and quality.after.form != "и"
        and word.before.form not in ("тем", "не", "и", "все", "или")
    ):
        form = quality.form[:-1] + "ее" if quality.pos == "ADVB" else quality.lemma[:-2] + "ее"
        if context.usage.form(form) >= 10 and quality.lemma.endswith(("но", "ный")):
            yield Proposal([replace(word, quality, in_case_of(word, form))], 0.9)


@RULES.at("ADJF")
def plain_best(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Самый лучший» becomes «лучший», and «самый важный вопрос» «важнейший вопрос»."""
    quality = word.after
    if (
        word.lemma != "самый"
        or quality.after.pos != "NOUN"
        or word.before.form in ("не", "в", "во", "с", "со", "о", "об", "же")
        or word.before.lemma in ("тот", "этот")
    ):
        return
    if quality.form.startswith(("лучш", "худш")):
        yield Proposal([replace(word, quality, in_case_of(word, quality.form))], 0.8)
    elif quality.lemma in _SUPERLATIVES and context.register.literary:
        ending = quality.form[len(quality.lemma) - 2 :]
        ending = {"ы": "и", "о": "е", "я": "а", "ю": "у"}.get(ending[0], ending[0]) + ending[1:]
        yield Proposal([replace(word, quality, in_case_of(word, f"{quality.lemma[:-2]}ейш{ending}"))], 1.2)
