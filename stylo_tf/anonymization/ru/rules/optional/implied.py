"""Drops and adds what a verb already implies: its subject «я», «кивнуть головой», «ответил ему»."""

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    ACCUSATIVES,
    DATIVES,
    ENCLITICS,
    THIRD_PERSON,
    Context,
    Proposal,
    Proposals,
    Rules,
    Sentence,
    Word,
    delete,
    drop,
    has_form,
    has_subordinator,
    in_question,
    insert_before,
    is_full_verb,
    not_opening,
    reads,
    verb_after,
    with_negation,
    word_class,
    word_set,
)

RULES = Rules(families.OPTIONAL_WORDS)

# These first persons are formulas or asides, and take no «я».
_FORMULAS = word_set(
    "благодарить поздравлять умолять признаваться признаться повторять повторить извиняться клясться слушать "
    "слушаться уверять сказать говорить мочь каяться спорить напомнить отметить заметить добавить смотреть глядеть "
    "просить желать приветствовать думать видеть слышать идти ехать быть напоминать подчеркнуть биться"
)
_IMPLIED = {
    "кивнуть кивать закивать": ("головой", "головою"),
    "оглядеться осмотреться озираться": ("вокруг", "кругом", "по сторонам"),
    "оглянуться обернуться оглядываться попятиться отступить отшатнуться откинуться": ("назад",),
    "вернуться возвратиться возвращаться воротиться": ("обратно", "назад"),
    "спуститься спускаться опуститься опускаться упасть падать": ("вниз",),
    "вскочить встать привстать подняться": ("с места", "на ноги", "со своего места"),
    "уйти убежать отойти улететь умчаться": ("прочь",),
    "отвернуться отскочить": ("в сторону",),
    "представить представлять вообразить воображать": ("себе",),
    "подумать": ("про себя",),
}
_COMPLEMENTS = {verb: phrases for verbs, phrases in _IMPLIED.items() for verb in verbs.split()}
_TELLING = word_class("speech_verbs") | word_set("крикнуть шепнуть кричать заявить")
_QUESTIONING = word_set("спросить спрашивать перебить прервать")


@RULES.at("я", unless=[not_opening, in_question])
def drop_first_person(pronoun: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Я напишу завтра» becomes «Напишу завтра»."""
    verb = verb_after(pronoun.after if pronoun.after.form in ("очень", "давно", "уже", "никогда") else pronoun)
    if not is_full_verb(verb) or not verb.has("1per", "sing") or verb.lemma in ("идти", "ехать", "говорить", "иметь"):
        return
    if (len(pronoun.clause()) >= 4 or verb.after.form == ",") and verb.after.form not in ENCLITICS:
        if not sentence.has_any({"а", "тоже", "сам", "сама"}):
            yield Proposal([delete(pronoun, pronoun)], 1.3, most_per_word=0.005)


@RULES.at("VERB", unless=[in_question], modern=True)
def add_first_person(verb: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Напишу завтра» becomes «Я напишу завтра». A plural is left alone: «берем муку» is a recipe."""
    if not verb.has("1per", "sing", "indc") or not verb.sure or verb.lemma in _FORMULAS or verb.after.form in ENCLITICS:
        return
    start, clause = with_negation(verb), verb.clause()
    leads = start.before.form in word_set("если когда пока поэтому теперь сейчас сегодня завтра потом иногда")
    whole = len(clause) >= 3 or (verb.after.form == "," and has_subordinator([verb.after.after]))
    if sentence.first is (start.before if leads else start) and whole and not has_form(clause, "я", "сам", "сама"):
        yield Proposal([insert_before(start, "я")], 1.1)


@RULES.at("VERB", "INFN", "GRND")
def drop_implied_complement(verb: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Кивнул головой», «спустился вниз»."""
    first = verb.after.after if verb.after.is_subject_pronoun or verb.after.form in DATIVES else verb.after
    last = reads(first, *_COMPLEMENTS.get(verb.lemma, ()))
    paired = last.after.form == "и" and last.after.after.pos in ("ADVB", "PREP", "NOUN")
    governs = last.form != "себе" and last.after.pos in ("NOUN", "ADJF", "NPRO")
    if last and not paired and not governs:
        yield Proposal([delete(first, last)], 0.9, (verb,))


@RULES.at(*DATIVES | ACCUSATIVES)
def drop_addressee(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«— Нет, — ответил он мне»: the talk itself shows who is spoken to."""
    verb, after = word.before.before if word.before.is_subject_pronoun else word.before, word.after
    addressed = verb.pos == "VERB" and verb.lemma in (_QUESTIONING if word.form in ACCUSATIVES else _TELLING)
    owns = word.form in THIRD_PERSON and not (after.is_mark or after.is_name or after.is_subject_pronoun)
    if addressed and (word.index in sentence.tags or after.form == ":") and not owns:
        if after.pos != "PREP" and after.form != "вслед":
            yield drop(word, 1.1)
