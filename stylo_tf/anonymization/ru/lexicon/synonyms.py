"""Replaces words and phrases from the lexicon, inflected to fit."""

import math
from collections.abc import Iterator

from stylo_tf.anonymization.engine.edits import Edit, Family, Patch
from stylo_tf.anonymization.engine.sentence import Sentence, Word, cuts_set_phrase
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.anonymization.ru.lexicon.agreement import agreement_with
from stylo_tf.anonymization.ru.lexicon.collocations import collocation_cost
from stylo_tf.anonymization.ru.lexicon.conditions import Site
from stylo_tf.anonymization.ru.lexicon.groups import Group, Lexicon, Member
from stylo_tf.anonymization.ru.syntax.grammar import ATTRIBUTES, VERBAL
from stylo_tf.anonymization.ru.syntax.seams import in_case_of, mend_prepositions, replace

SYNONYM, FUNCTION_WORD = Family("synonym", claims="words"), Family("function word", claims="words")
UNVETTED = Family("synonym", claims="words", judged=True)

_CONTENT = {*VERBAL, "NOUN", "ADJF", "ADJS", "ADVB", "COMP"}
_UNINFLECTED = {"ADVB", "PRCL", "CONJ", "PREP", "PRED", "INTJ", "COMP", "NPRO"}
_NEEDS_ATTESTING = {"PRTF", "PRTS", "GRND", "ADJS", "COMP", "impr", "1per"}
_ECHO_DISTANCE = 12
_UNVETTED_COST = 0.6


class Synonyms:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def propose(self, context: Context) -> Iterator[Edit]:
        for sentence in context.passage.sentences:
            shielded_until = -1
            for word in sentence.words:
                if word.index <= shielded_until or word.is_mark or word.is_name:
                    continue
                matches = self._matches(word, sentence, context)
                offers = [(edit, match[0].last.index) for match in matches for edit in _offers(*match, context)]
                # A phrase that the lexicon can replace is a unit, so its words are not replaced one by one.
                shielded_until = max((last for _, last in offers), default=-1)
                longest = sorted((edit for edit, last in offers if last == shielded_until), key=lambda edit: -edit.cost)
                yield from {edit.patches: edit for edit in longest}.values()

    def _matches(self, word: Word, sentence: Sentence, context: Context) -> Iterator[tuple[Site, Group]]:
        for group in self._lexicon.fixed_at(word):
            site = Site(word, context.passage.words[word.index + len(group.word.forms) - 1], sentence)
            is_whole = not cuts_set_phrase(site.words, word.index, site.last.index + 1)
            if is_whole and (site.last is not word or _may_be_uninflected(word)):
                yield site, group
        site = Site(word, word, sentence)
        if not word.in_set_phrase and _safely_inflects(site):
            yield from ((site, group) for group in self._lexicon.inflected_at(word))


def _may_be_uninflected(word: Word) -> bool:
    """Keeps the noun «часом» and the verb «мило» from passing for adverbs."""
    return word.pos in _UNINFLECTED or not word.dependents("amod", "det", "case", "nsubj")


def _safely_inflects(site: Site) -> bool:
    word = site.first
    used_as_noun = word.pos in ATTRIBUTES and site.head.pos not in ("NOUN", "NPRO") and not _is_predicative(word)
    # «Если случиться пожар» is a slip for «случится», and no infinitive.
    misspelt = word.form.endswith("ться") and bool(word.dependents("nsubj"))
    return word.sure and not used_as_noun and not misspelt and not word.has("Supr") and not word.has("Cmp2")


def _is_predicative(adjective: Word) -> bool:
    return bool(adjective.dependents("cop", "nsubj")) or adjective.relation in ("xcomp", "conj", "acl")


def _is_repeated(site: Site) -> bool:
    """A word that comes twice in a sentence is a term or a figure, and must stay one word."""
    return site.first is site.last and sum(word.lemma == site.first.lemma for word in site.sentence.words) > 1


def _suits_register(old: Member, new: Member, site: Site, context: Context) -> bool:
    if not context.register.dated:
        return new.modern and not _is_repeated(site)
    return new.register == old.register or context.register.allows(new.register, site.first, site.sentence)


def _offers(site: Site, group: Group, context: Context) -> Iterator[Edit]:
    old = group.word
    suitable = [new for new in group.synonyms if _suits_register(old, new, site, context)]
    if not suitable or not all(condition.holds(site) for condition in group.conditions):
        return
    for new in suitable:
        if _echoes(site, new) or not all(condition.holds(site) for condition in new.conditions):
            continue
        cost = _cost(site, old, new, context) + (0 if group.vetted else _UNVETTED_COST)
        if cost < math.inf and (patches := _patches(site, group, new, context)):
            yield Edit(
                family=UNVETTED if not group.vetted else FUNCTION_WORD if group.kind == "fixed" else SYNONYM,
                rule=f"{group.kind if group.vetted else 'thesaurus'}: {old.text} → {new.text}",
                patches=mend_prepositions(context.passage, patches),
                cost=cost,
                lemmas=(old.text, new.text),
                most_per_word=_most_per_word(old, new, context),
            )


def _most_per_word(old: Member, new: Member, context: Context) -> float:
    """Thrice the new word's usual rate, and its fair part of the places where the writer has the old one."""
    old_rate, new_rate = _phrase_rate(old, context), _phrase_rate(new, context)
    places = min(map(context.share_of, old.forms))
    return 0.001 + 3 * new_rate / 1e6 + places * new_rate / (old_rate + new_rate + 1)


def _echoes(site: Site, member: Member) -> bool:
    """Whether the new word stands nearby already."""
    near = [word for word in site.sentence.words if abs(word.index - site.first.index) <= _ECHO_DISTANCE]
    others = {label for word in near if not site.holds(word) for label in (word.form, word.lemma)}
    return any(len(form) > 3 and form in others for form in member.forms) or member.text in others


def _phrase_rate(member: Member, context: Context) -> float:
    """That of its rarest word, per million words of the background corpus."""
    usage = context.usage
    return min(max(usage.lemma(form), usage.form(form)) for form in member.forms if form != ",") * 1e6 / usage.words


def _cost(site: Site, old: Member, new: Member, context: Context) -> float:
    old_rate, new_rate = _phrase_rate(old, context), _phrase_rate(new, context)
    cost = 1 + 0.15 * max(math.log((old_rate + 1) / (new_rate + 1)), 0) + (0.2 if new.register else 0)
    if len(old.forms) > 1 or len(new.forms) > 1:
        return cost
    word = site.first
    related = {site.head, *site.children, word.before, word.after}
    neighbours = {other.lemma for other in related if other.pos in _CONTENT and abs(other.index - word.index) <= 4}
    return cost + collocation_cost(context.usage, old.text, new.text, sorted(neighbours))


def _patches(site: Site, group: Group, member: Member, context: Context) -> list[Patch] | None:
    word = site.first
    if group.kind == "fixed":
        return [replace(word, site.last, in_case_of(word, member.text))]
    form = context.inflector.like(member.text, word.readings)
    if form is None or form.word == word.form:
        return None
    if (word.grammemes & _NEEDS_ATTESTING or not context.usage.lemma(member.text)) and not context.attested(form.word):
        return None
    if word.pos != "NOUN":
        return [replace(word, word, in_case_of(word, form.word))]
    agreement = agreement_with(form, word, site.sentence, context)
    if agreement is None:
        return None
    first = context.passage.words[word.index - len(agreement.attributes)]
    return [replace(first, word, in_case_of(first, " ".join([*agreement.attributes, form.word]))), *agreement.others]
