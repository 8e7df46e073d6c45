"""All that a rule imports."""

# ruff: noqa: F401

from stylo_tf.anonymization.engine.edits import Patch
from stylo_tf.anonymization.engine.sentence import EDGE, Sentence, Word
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.anonymization.ru.rules.proposals import drop, has_form, lone_dash, put_after, put_before, reads, sparingly
from stylo_tf.anonymization.ru.rules.rule import Proposal, Proposals, Rules
from stylo_tf.anonymization.ru.rules.vetoes import (
    beside_mark,
    in_dialogue,
    in_question,
    in_reach_of_source,
    negated,
    not_opening,
    outside_dialogue,
)
from stylo_tf.anonymization.ru.syntax.adverbials import (
    MEDIAL_ADVERBS,
    TIME_ADVERBS,
    adverbial_at,
    is_manner,
    is_manner_adverb,
    is_place,
    is_time,
)
from stylo_tf.anonymization.ru.syntax.borders import ENDS, Border, announces, border_at
from stylo_tf.anonymization.ru.syntax.clauses import (
    CONDITIONAL,
    CONTRASTS,
    COORDINATORS,
    ENCLITICS,
    FROZEN_GERUNDS,
    NEGATIONS,
    SUBORDINATORS,
    agrees_as_subject,
    finite_verbs,
    has_own_subject,
    has_predicate,
    has_subordinator,
    is_aside,
    is_finite,
    is_full_verb,
    is_main,
    is_subordinate,
    is_true_gerund,
    lacks_object,
    only_verb,
    parts_of,
    stands_alone,
    verb_after,
    with_negation,
    word_count,
)
from stylo_tf.anonymization.ru.syntax.disambiguation import attributes_of, preposition_of
from stylo_tf.anonymization.ru.syntax.grammar import (
    ANIMACY,
    GENDERS,
    PERSONAL_PRONOUNS,
    agree,
    agree_in_form,
    bare_preposition,
    case_of,
    cases_after,
    cases_of,
)
from stylo_tf.anonymization.ru.syntax.inflection import form_of
from stylo_tf.anonymization.ru.syntax.phrases import (
    ACCUSATIVES,
    BINDING,
    DATIVES,
    LEANING,
    LIKE_ATTRIBUTES,
    OBJECT_PRONOUNS,
    THIRD_PERSON,
    Phrase,
    alone,
    ends_clause,
    heads_clause,
    heads_main_clause,
    is_subject,
    nominal_at,
    noun_from,
    predicate_from,
    prepositional_at,
    starts_nominal,
    subject_ending_at,
    weak_pronoun_at,
)
from stylo_tf.anonymization.ru.syntax.seams import (
    capitalised,
    delete,
    in_case_of,
    insert_after,
    insert_before,
    inside_sentence,
    quote,
    replace,
    replace_mark,
)
from stylo_tf.anonymization.ru.syntax.word_classes import word_class, word_set
from stylo_tf.text.tokens import STOPS
from stylo_tf.text.typography import CLOSING_QUOTE, DASH, ELLIPSIS
