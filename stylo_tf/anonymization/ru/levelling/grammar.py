"""Errors that leave real words behind, so that only the sentence shows them."""

from collections.abc import Iterator
from itertools import islice

from stylo_tf.anonymization.engine.edits import Replacement
from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.levelling.characters import is_known
from stylo_tf.anonymization.ru.levelling.fixes import Fix, cased_like, fix, joint_fix, listed, reworded
from stylo_tf.anonymization.ru.syntax.clauses import clause_after, clause_before
from stylo_tf.anonymization.ru.syntax.grammar import ATTRIBUTES, CASES, GENDERS, NUMBERS, PREDICATES, agree, case_of
from stylo_tf.anonymization.ru.syntax.parser import ParsedText

_LONGEST_PHRASE = 5
_NEW_CLAUSE = frozenset({"что", "если", "когда", "хотя", "поэтому", "пока"})
_PARTICIPLE = frozenset({"past", "pres", "actv", "pssv"})
_VARIANTS = frozenset({"Supr", "Infr", "Arch", "Abbr", "Erro", "Dist", "V-be", "V-ey", "V-oy", "V-ie", "V-bi", "Slng"})


def _governs_infinitive(word: Word) -> bool:
    return word.form in listed("before_infinitive") or word.lemma in listed("before_infinitive")


def _back_to_conjunction(word: Word) -> list[Word]:
    """The clause before it, nearest first, as far as a conjunction, which is included."""
    words = []
    for earlier in clause_before(word):
        words.append(earlier)
        if earlier.form in listed("clause_conjunctions") or earlier.form in ("и", "или") or earlier.lemma == "который":
            break
    return words


def _needs_infinitive(word: Word) -> bool:
    """«надо учится», but «надо мной смеются» and «кто хочет учится»."""
    for earlier in islice(_back_to_conjunction(word), 4):
        if _governs_infinitive(earlier):
            governor_is_aside = earlier.form in ("может", "лучше", "стоит") and not earlier.before.pos.startswith("N")
            has_infinitive = any(later.pos == "INFN" for later in word.clause())
            is_subordinate = (
                earlier.before.form in ("кто", "как", "когда", "где", "если", "что") and earlier.pos != "INFN"
            )
            if earlier.form == "может" and earlier.before.form == "не":
                return not has_infinitive
            in_doubt = (governor_is_aside and earlier.form == "может") or (is_subordinate and earlier.pos == "PRED")
            return not has_infinitive and not in_doubt and word.lemma not in listed("impersonal_asides")
        if earlier.pos not in ("ADVB", "PRCL", "COMP", "NPRO") and earlier.form != "было":
            return False
        if earlier.is_subject_pronoun and earlier.before.form in ("чтобы", "чтоб"):
            return False
    return False


def _needs_finite(parsed: ParsedText, word: Word, finite: str) -> bool:
    """«он учиться», «мне нравиться». An infinitive needs a word to hang on, and here there is none."""
    before = _back_to_conjunction(word)
    after = clause_after(word)
    ahead = after[: next((at for at, later in enumerate(after) if later.pos == "CONJ"), len(after))]
    if any(other.pos in (*PREDICATES, "INFN", "GRND") or _governs_infinitive(other) for other in before):
        return False
    if any(other.lemma in listed("nouns_before_infinitive") for other in before) and word.lemma not in listed(
        "seldom_infinitive"
    ):
        return False
    opener = before[-1].form if before else word.before.form
    carries_on = opener in ("и", "или", "а", "но", "чем", "либо") or (
        word.clause()[0].before and opener not in _NEW_CLAUSE
    )
    hangs_on_earlier = any(other.pos == "INFN" or _governs_infinitive(other) for other in word.preceding())
    if any(other.pos in PREDICATES or _governs_infinitive(other) for other in ahead) and word.lemma != "казаться":
        return False
    number = parsed.readings(finite)[0].grammemes & NUMBERS
    subjects = [other for other in before if other.form not in ("я", "ты", "мы", "вы") and _is_subject(other, number)]
    if word.lemma in listed("seldom_infinitive"):
        has_person = any(other.form in ("мне", "нам", "ему", "ей", "им", "тебе", "вам") for other in before)
        return bool(subjects) or has_person or not (carries_on and hangs_on_earlier)
    plain_subject = any(other.pos == "NPRO" or other.has("anim") or other.relation == "nsubj" for other in subjects)
    return plain_subject and not any(case_of(other.readings[0]) == "datv" and other.pos == "NPRO" for other in before)


def _is_subject(word: Word, number: frozenset[str]) -> bool:
    if word.form in ("это", "все"):
        return word.form == "все" or "sing" in number
    if word.pos not in ("NOUN", "NPRO") or word.before.pos == "PREP" or word.form in ("что", "кто"):
        return word.lemma == "который" and word.has("nomn", *number)
    takes_infinitive = word.lemma in listed("nouns_before_infinitive") or (
        word.after.pos == "INFN" and word.has("inan")
    )
    return not takes_infinitive and any({"nomn", *number} <= reading.grammemes for reading in word.readings)


def reflexive_endings(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    for word in sentence.words:
        if word.form.endswith("ться") and is_known(parsed, finite := word.form[:-3] + "ся"):
            if _needs_finite(parsed, word, finite):
                yield reworded("tsya", word, word, finite)
        elif word.form.endswith("тся") and is_known(parsed, infinitive := word.form[:-2] + "ься"):
            if _needs_infinitive(word):
                yield reworded("tsya", word, word, infinitive)


def _noun_phrase(first: Word) -> list[Word]:
    """Adjectives and their noun, or nothing."""
    words = [first]
    while words[-1].pos in ATTRIBUTES and len(words) < _LONGEST_PHRASE:
        words.append(words[-1].after)
    return words if words[-1].pos == "NOUN" and words[-1].readings[0].known else []


def recased(parsed: ParsedText, first: Word, old: str, new: str) -> list[Replacement] | None:
    """Puts the noun phrase at `first` into a new case. None unless it is in the old one, and each form is sure."""
    if not (words := _noun_phrase(first)):
        return None
    noun = words[-1]
    nouns = [reading for reading in parsed.readings(noun.form) if case_of(reading) == old and reading.pos == "NOUN"]
    attributes = [word for word in words[:-1] if not word.has("Fixd")]
    for word in attributes:
        nouns = [reading for reading in nouns if any(agree(other, reading) for other in parsed.readings(word.form))]
    nouns = [reading for reading in nouns if reading.lemma == noun.lemma]
    if len({reading.grammemes & NUMBERS for reading in nouns}) != 1:
        return None
    number = nouns[0].grammemes & NUMBERS
    gender = nouns[0].grammemes & GENDERS if "sing" in number else frozenset()
    parts = []
    for word in (*attributes, noun):
        shape = {word.pos, new, *number} | (set() if word is noun else gender | (word.grammemes & _PARTICIPLE))
        forms = [form for form in parsed.inflector.paradigm(word.lemma) if shape <= form.grammemes]
        spellings = {form.word for form in forms if not form.grammemes & (_VARIANTS | CASES - {new})}
        if len(spellings) != 1 or word.has("Supr"):
            return None
        if (spelling := spellings.pop()) != word.form:
            parts.append(Replacement(word.start, word.end, cased_like(word.text, spelling)))
    return parts


def dative_prepositions(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    """«согласно приказа»."""
    for word in sentence.words:
        if word.form in ("согласно", "вопреки", "благодаря") and (phrase := _noun_phrase(word.after)):
            cases = {case_of(reading) for reading in parsed.readings(phrase[-1].form)}
            thanks_somebody = word.form == "благодаря" and phrase[-1].has("anim")
            if "datv" not in cases and not thanks_somebody and (parts := recased(parsed, word.after, "gent", "datv")):
                listed_on = phrase[-1].after.form in ("и", "или")
                yield joint_fix("case", parts, sure=not listed_on)


def _one_word(parsed: ParsedText, word: Word) -> str | None:
    following = word.after
    hyphened, joined = f"{word.form}-{following.form}", word.form + following.form
    if following.form in ("нибудь", "таки") or (word.form == "кое" and is_known(parsed, hyphened)):
        return hyphened if word.lemma in listed("indefinite") or word.form in ("кое", "все", "опять", "прямо") else None
    if following.form in ("то", "либо") and (word.lemma in listed("indefinite") or word.form in listed("indefinite")):
        return hyphened if _is_indefinite(word) else None
    if (
        word.form == "по"
        and following.form.endswith(("ски", "цки"))
        and not is_known(parsed, following.form[:-1] + "а")
    ):
        return hyphened if is_known(parsed, hyphened) and following.pos != "NOUN" else None
    if word.form == "по" and following.pos == "COMP" and is_known(parsed, joined):
        return joined if following.form not in ("более", "менее") and following.after.pos not in ATTRIBUTES else None
    if word.pos == "PREP" and following.text.islower() and not following.readings[0].known and len(following.form) > 3:
        return joined if is_known(parsed, joined) and parsed.readings(joined)[0].pos == "ADVB" else None
    if word.form == "пол" and following.pos == "NOUN" and word.before.pos not in ATTRIBUTES:
        return joined if is_known(parsed, joined) and following.lemma in listed("halved") else None
    return None


def _is_indefinite(word: Word) -> bool:
    """«кто то пришел», but «сказал, что то место занято» и «если что то звони»."""
    particle, following = word.after, word.after.after
    if following.form in ("есть", "же", "ли", "самое") or word.before.form in ("если", "потому"):
        return word.before.form == "если" and word.form != "что" and following.form not in ("есть", "же", "ли")
    if particle.form == "либо":
        return all(other.form != "либо" for other in (*word.preceding(), *particle.following()))
    may_be_conjunction = word.form in ("что", "как", "когда", "где", "чем") and word.before.form == ","
    points_at_noun = (
        following.has("neut", "sing") and following.pos == "NOUN" and case_of(following.readings[0]) != "gent"
    )
    return not (points_at_noun and word.form in ("что", "как", "когда", "где")) and not (
        may_be_conjunction and following.form == ","
    )


def split_words(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    for word in sentence.words:
        if not word.is_mark and not word.after.is_mark and (whole := _one_word(parsed, word)):
            yield reworded("joined_or_apart", word, word.after, whole)
        elif "-" in word.form and (parts := word.form.rpartition("-"))[2] in ("бы", "же", "ли") and parts[0] != "то":
            yield fix("joined_or_apart", word.end - 3, word.end - 2, " ")
        elif word.form == word.after.form and word.pos == "PREP" and word.after.after.form != word.form:
            yield fix("doubled_word", word.end, word.after.end, "")
