"""Structural rules, in a folder or a file for each family."""

from stylo_tf.anonymization.ru.rules import clause_order, connectives, possessives, word_forms
from stylo_tf.anonymization.ru.rules.optional import implied, links, openers, particles
from stylo_tf.anonymization.ru.rules.order import adverbials, asides, attributes, predicates, pronouns
from stylo_tf.anonymization.ru.rules.participles import gerunds, relatives
from stylo_tf.anonymization.ru.rules.punctuation import dialogue, endings, pauses
from stylo_tf.anonymization.ru.rules.sentences import joins, splits

_MODULES = (
    *(adverbials, asides, attributes, predicates, pronouns),
    *(implied, links, openers, particles),
    *(gerunds, relatives),
    *(dialogue, endings, pauses),
    *(joins, splits),
    *(clause_order, connectives, possessives, word_forms),
)
STRUCTURAL_RULES = tuple(module.RULES for module in _MODULES)
