"""Replaces words and phrases from the lexicon, inflected to fit."""

import math
from collections.abc import Iterable, Iterator

from stylo_tf.anonymization.edits.base import Context, Edit, Patch, in_case_of, replace
from stylo_tf.anonymization.lexicon.collocations import collocation_cost, keep_same_company
from stylo_tf.anonymization.lexicon.conditions import Condition, Site
from stylo_tf.anonymization.lexicon.groups import Group, Lexicon, Member
from stylo_tf.anonymization.syntax.disambiguation import attributes_of, preposition_of
from stylo_tf.anonymization.syntax.grammar import (
    ANIMACY,
    GENDERS,
    VARYING_PREPOSITIONS,
    agree,
    case_of,
    preposition_before,
)
from stylo_tf.anonymization.syntax.inflection import form_of
from stylo_tf.anonymization.syntax.neural import news_rate
from stylo_tf.anonymization.syntax.sentence import ATTRIBUTES, VERBAL, Sentence, Word
from stylo_tf.text.morphology import Parse

_CONTENT = {*VERBAL, "NOUN", "ADJF", "ADJS", "ADVB", "COMP"}
_UNINFLECTED = {"ADVB", "PRCL", "CONJ", "PREP", "PRED", "INTJ", "COMP", "NPRO"}
_REFERRING = {"он", "она", "оно", "который", "тот", "его", "ее", "один", "такой", "другой", "каждый", "оба"}
_NEEDS_ATTESTING = {"PRTF", "PRTS", "GRND", "ADJS", "COMP", "impr", "1per"}
_ECHO_DISTANCE = 12
# Puts a pairing that nobody judged beyond the reach of `standard`.
_UNJUDGED_COST = 1.5


class Synonyms:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def propose(self, context: Context) -> Iterator[Edit]:
        for sentence in context.passage.sentences:
            shielded_until = -1
            for word in sentence.words:
                if word.index <= shielded_until or word.is_mark or word.is_name:
                    continue
                offers = [edit for match in self._matches(word, sentence, context) for edit in _offers(*match, context)]
                # A phrase that the lexicon can replace is a unit, so its words are not replaced one by one.
                end = max((edit.patches[-1].last for edit in offers), default=0)
                cheapest = {edit.patches: edit for edit in sorted(offers, key=lambda edit: -edit.cost)}
                yield from (edit for edit in cheapest.values() if edit.patches[-1].last == end)
                shielded_until = end - 1

    def _matches(self, word: Word, sentence: Sentence, context: Context) -> Iterator[tuple[Site, Group, Member]]:
        for group, member in self._lexicon.fixed_at(word):
            site = Site(word, context.passage.words[word.index + len(member.forms) - 1], sentence)
            if not _cuts_set_phrase(site) and (site.last is not word or _may_be_uninflected(word)):
                yield site, group, member
        site = Site(word, word, sentence)
        if not word.in_set_phrase and _safely_inflects(site):
            yield from ((site, group, member) for group, member in self._lexicon.inflected_at(word))


def _cuts_set_phrase(site: Site) -> bool:
    phrases = (phrase for word in site.words for phrase in word.set_phrases)
    return any(phrase[0] < site.first.index or phrase[-1] > site.last.index for phrase in phrases)


def _may_be_uninflected(word: Word) -> bool:
    """Keeps the noun «часом» and the verb «мило» from passing for adverbs."""
    return word.pos in _UNINFLECTED or not word.dependents("amod", "det", "case", "nsubj")


def _safely_inflects(site: Site) -> bool:
    word = site.first
    used_as_noun = word.pos in ATTRIBUTES and site.head.pos not in ("NOUN", "NPRO") and not _is_predicative(word)
    return word.sure and not used_as_noun and not word.has("Supr") and not word.has("Cmp2")


def _is_predicative(adjective: Word) -> bool:
    return bool(adjective.dependents("cop", "nsubj")) or adjective.relation in ("xcomp", "conj", "acl")


def _stretch(site: Site, limits: Iterable[Condition], old: Member, new: Member, context: Context) -> float:
    """Nothing if the conditions hold. Where just a list of neighbours fails, the corpus may vouch, at a price."""
    cost = 0.0
    for limit in limits:
        if not limit.holds(site):
            if not limit.lists_company:
                return math.inf
            partners = {other.lemma for other in (site.head, *site.children) if other.pos in _CONTENT - {"ADVB"}}
            if not any(keep_same_company(context.usage, old.text, new.text, partner) for partner in partners):
                return math.inf
            cost = _UNJUDGED_COST
    return cost


def _offers(site: Site, group: Group, member: Member, context: Context) -> Iterator[Edit]:
    limits = (*group.conditions, *member.if_replaced)
    if not all(limit.lists_company or limit.holds(site) for limit in limits):
        return
    unmet = [limit for limit in limits if limit.lists_company and not limit.holds(site)]
    for other in group.members:
        if other is member or not other.offered or _echoes(site, other):
            continue
        if other.register != member.register and not context.register.allows(other.register, site.first, site.sentence):
            continue
        stretch = _stretch(site, (*unmet, *other.if_offered), member, other, context)
        cost = stretch + group.extra_cost + (_cost(site, member, other, context) if stretch < math.inf else 0)
        if cost < math.inf and (patches := _patches(site, group, other, context)):
            rule = f"{group.origin} {member.text} → {other.text}" + " (by the corpus)" * bool(stretch)
            family = "function word" if group.kind == "fixed" else "synonym"
            limit, vetted = _most_per_word(member, other, context), not stretch and not group.extra_cost
            yield Edit(family, rule, tuple(patches), cost, (), (member.text, other.text), limit, vetted)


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


def _rate(word: str, context: Context) -> float:
    """Per million words, in the background corpus or, for a modern text, in today's news if that is more."""
    usage = context.usage
    rate = max(usage.lemma(word), usage.form(word)) * 1e6 / usage.words
    return rate if context.register.dated else max(rate, _news_rate_of_lemma(word, context))


def _phrase_rate(member: Member, context: Context) -> float:
    return min(_rate(form, context) for form in member.forms if form != ",")


def _cost(site: Site, old: Member, new: Member, context: Context) -> float:
    old_rate, new_rate = _phrase_rate(old, context), _phrase_rate(new, context)
    # A word that the old corpus has and today's news lack is dated, marked so or not.
    if not context.register.dated and new_rate > 3:
        if min(_news_rate_of_lemma(form, context) for form in new.forms if form != ",") < new_rate / 60:
            return math.inf
    cost = 1 + 0.15 * max(math.log((old_rate + 1) / (new_rate + 1)), 0) + (0.2 if new.register else 0)
    if len(old.forms) > 1 or len(new.forms) > 1:
        return cost
    word = site.first
    related = {site.head, *site.children, word.before, word.after}
    neighbours = {other.lemma for other in related if other.pos in _CONTENT and abs(other.index - word.index) <= 4}
    return cost + collocation_cost(context.usage, old.text, new.text, sorted(neighbours))


def _news_rate_of_lemma(lemma: str, context: Context) -> float:
    return sum(map(news_rate, {lemma, *(form.word for form in context.inflector.paradigm(lemma))}))


def _patches(site: Site, group: Group, member: Member, context: Context) -> list[Patch] | None:
    word = site.first
    if group.kind == "fixed":
        return _with_preposition(word, site.last, [member.text])
    form = context.inflector.like(member.text, word.readings)
    if form is None or form.word == word.form:
        return None
    if (word.grammemes & _NEEDS_ATTESTING or not context.usage.lemma(member.text)) and not context.attested(form.word):
        return None
    if word.pos == "NOUN" and _lends_gender(word) and word.grammemes & GENDERS != form.grammemes & GENDERS:
        return None
    if word.pos != "NOUN" or _same_class(word.readings[0], form):
        return _with_preposition(word, word, [form.word])
    attributes = _reagreed_attributes(word, form, site.sentence, context)
    if attributes is None:
        return None
    return _with_preposition(context.passage.words[word.index - len(attributes)], word, [*attributes, form.word])


def _lends_gender(noun: Word) -> bool:
    """Even a plural does, in «одна из церквей» and «две церкви»."""
    preposition = preposition_of(noun)
    partitive = preposition is not None and preposition.form == "из" and preposition.before.pos in ("ADJF", "NUMR")
    return partitive or any(word.lemma in ("два", "оба", "полтора") for word in noun.clause())


def _same_class(old: Parse, new: Parse) -> bool:
    classes = ANIMACY if "plur" in old.grammemes else GENDERS | ANIMACY
    return old.grammemes & classes == new.grammemes & classes


def _reagreed_attributes(noun: Word, new: Parse, sentence: Sentence, context: Context) -> list[str] | None:
    """The adjectives before a noun that changes gender; None if anything else might agree with it."""
    attributes = attributes_of(noun)[::-1]
    clause, gender = noun.clause(), noun.grammemes & GENDERS
    later = [*noun.following(), *(sentence.following.words if sentence.following else ())]
    loose = [word for word in sentence.words if word.pos in (*ATTRIBUTES, "ADJS", "PRTS") and word not in attributes]
    if (
        not new.grammemes & GENDERS
        or noun.has("anim")
        or any(case_of(reading) == "nomn" for reading in noun.readings)
        or noun.relation.startswith("nsubj")
        or any(word.pos in ("NUMR", "NUMB") for word in clause)
        or any(word.lemma in _REFERRING and word.grammemes & gender for word in later)
        or any(word.head is noun or (abs(word.index - noun.index) <= 5 and _may_agree(word, noun)) for word in loose)
    ):
        return None
    forms = []
    for attribute in attributes:
        grammemes = form_of(attribute.readings[0]) - GENDERS - ANIMACY | new.grammemes & (GENDERS | ANIMACY)
        form = attribute.readings[0] if attribute.has("Fixd") else context.inflector.inflect(attribute.lemma, grammemes)
        if form is None or attribute.is_name or not attribute.sure or attribute.has("Supr"):
            return None
        forms.append(form.word)
    return forms


def _may_agree(word: Word, noun: Word) -> bool:
    return word.pos in ATTRIBUTES and any(agree(one, other) for one in word.readings for other in noun.readings)


def _with_preposition(first: Word, last: Word, words: list[str]) -> list[Patch]:
    """Puts `words` in, and mends a preposition on either side of the seam."""
    words = " ".join(words).split()
    if words[-1] in VARYING_PREPOSITIONS and not last.after.is_mark:
        words[-1] = preposition_before(words[-1], last.after.form)
    patches = [replace(first, last, in_case_of(first, " ".join(words)))]
    preposition = first.before
    if preposition.form in VARYING_PREPOSITIONS:
        fitting = preposition_before(preposition.form, words[0])
        if fitting != preposition.form:
            patches.insert(0, replace(preposition, preposition, in_case_of(preposition, fitting)))
    return patches
