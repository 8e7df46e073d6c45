"""Of two ways to build a phrase, everybody gets the plainer."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.edits import Replacement
from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.levelling.fixes import Fix, cased_like, fix, joint_fix, listed
from stylo_tf.anonymization.ru.levelling.grammar import recased
from stylo_tf.anonymization.ru.syntax.clauses import agrees_as_subject, clause_after, has_predicate, verb_after
from stylo_tf.anonymization.ru.syntax.grammar import PREDICATES, preposition_before
from stylo_tf.anonymization.ru.syntax.parser import ParsedText

_IN_SUBJECT = ("NOUN", "ADJF", "PREP", "UNKN")


def _is_followed_by_more(noun: Word) -> bool:
    """A list or an apposition, which would need the new case too."""
    after = noun.after
    if after.form == ",":
        return after.after.form not in listed("clause_conjunctions") and after.after.lemma != "который"
    return (
        after.form in ("и", "или", "/", "—", "(", ":", "+", "“") or after.pos in ("ADJF", "PRTF") or after.has("accs")
    )


def about(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    """«про работу» becomes «о работе»."""
    abouts = [word for word in sentence.words if word.form == "про"]
    for word in abouts if len(abouts) == 1 else ():
        governed = any(earlier.lemma in listed("take_about") for earlier in word.clause()) or not word.before
        parts = recased(parsed, word.after, "accs", "loct") if governed and not word.in_set_phrase else None
        noun = next((later for later in word.following() if later.pos == "NOUN"), None)
        if parts is not None and noun and not _is_followed_by_more(noun):
            first = parts[0].text if parts and parts[0].start == word.after.start else word.after.form
            preposition = cased_like(word.text, preposition_before("о", first.lower()))
            yield joint_fix("construction", [Replacement(word.start, word.end, preposition), *parts])


def then_after_if(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    """«если…, то…» loses «то», where the clauses are plain without it."""
    thens = [word for word in sentence.words if word.form == "то"]
    if len(thens) != 1 or (then := thens[0]).before.form != "," or then.before.before.is_mark:
        return
    condition, following = then.before.before.clause(), then.after
    if any(word.form in ("если", "когда", "поскольку") for word in condition[:2]) and not condition[0].before:
        real = any(word.pos in PREDICATES for word in condition)
        plain = following.form not in listed("bound_to_conjunction") and following.pos not in ("CONJ", "PRCL")
        # With no subject after it, «то» is all that shows where the main clause starts.
        plain = plain and not (following.pos == "VERB" and not following.has("impr") and not following.has("1per"))
        if real and (plain or following.form == "не") and has_predicate(clause_after(then)):
            yield fix("construction", then.start, following.start, "")


def subject_first(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    """«Работаю в школе» and «Работаю я в школе» become «Я работаю в школе»."""
    first = sentence.words[0]
    verb = first.after if first.form == "не" else first
    if verb.pos != "VERB" or not verb.sure or not first.text.istitle() or sentence.is_question or verb.in_set_phrase:
        return
    pronoun, lowered = verb.after, first.text[0].lower()
    if pronoun.form in ("я", "мы") and agrees_as_subject(pronoun, verb) and verb.has("indc"):
        if pronoun.after.pos in ("PREP", "ADVB", "NOUN", "ADJF", "NUMB") and verb.lemma not in listed("reporting"):
            lead = Replacement(first.start, first.start + 1, f"{pronoun.text.title()} {lowered}")
            yield joint_fix("subject", [lead, Replacement(verb.end, pronoun.end, "")])
    elif verb.has("1per", "sing") and verb.lemma not in listed("need_no_subject") and len(sentence.words) > 3:
        is_aside = verb.after.is_mark and verb.after.after.form not in listed("clause_conjunctions")
        if not is_aside and all(word.form != "я" for word in sentence.words) and verb_after(verb).form != "же":
            yield fix("subject", first.start, first.start + 1, f"Я {lowered}")


def copula(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    """«Кофе — это напиток» and «Кофе является напитком» become «Кофе — напиток»."""
    subject = sentence.words[0].clause() if not sentence.words[0].is_mark else []
    link = next((word for word in subject if word.form in ("является", "являются")), subject and subject[-1].after)
    if not link or sentence.is_question or sum(word.form == "—" for word in sentence.words) != (link.form == "—"):
        return
    subject = [word for word in subject if word.index < link.index]
    head = next((word for word in subject if word.pos != "ADJF"), link)
    if head.pos != "NOUN" or not head.has("nomn") or any(word.pos not in _IN_SUBJECT for word in subject):
        return
    if link.form == "—" and link.after.form == "это":
        rest = clause_after(link.after)
        noun = next((word for word in rest if word.pos != "ADJF" or word.has("Apro")), link)
        if noun.pos == "NOUN" and noun.has("nomn") and len(rest) > 1 and not has_predicate(rest):
            yield fix("construction", link.after.start, rest[0].start, "")
    elif link.pos == "VERB" and (parts := recased(parsed, link.after, "ablt", "nomn")):
        rest = clause_after(link)
        if not any(word.pos == "CONJ" for word in rest) and rest[-1].after.form == ".":
            yield joint_fix("construction", [Replacement(link.start, link.end, "—"), *parts])
