"""Brings every writer to one plain, correct form.

Each sweep reads what the one before it left, so rules that would meet on one word stand in different sweeps.
"""

from stylo_tf.anonymization.ru.levelling import (
    characters,
    commas,
    constructions,
    grammar,
    layout,
    letters,
    marks,
    metadata,
    pauses,
    phrases,
    shortenings,
    smileys,
    spelling,
    statements,
    stops,
)
from stylo_tf.anonymization.ru.levelling.sweeps import Reach, SentenceRule, Sweep, TextRule

CORRECTING = (
    Sweep(TextRule(characters.invisible_characters, reach=Reach.EVERYWHERE, typography=True)),
    Sweep(
        TextRule(metadata.hidden_details, "metadata", Reach.EVERYWHERE, typography=True),
        TextRule(characters.look_alike_letters, reach=Reach.EVERYWHERE, typography=True),
    ),
    Sweep(TextRule(smileys.smileys_and_emoji, reach=Reach.MARKUP)),
    Sweep(
        TextRule(layout.white_space, reach=Reach.EVERYWHERE, typography=True),
        TextRule(marks.quotation_pairs, reach=Reach.QUOTATIONS, typography=True),
        TextRule(shortenings.short_forms, reach=Reach.ABBREVIATIONS),
        TextRule(shortenings.times_of_day, reach=Reach.MARKUP),
        TextRule(marks.typed_marks, typography=True),
        TextRule(letters.stretched_letters),
    ),
    Sweep(
        TextRule(marks.spacing, reach=Reach.QUOTATIONS, typography=True),
        TextRule(letters.shouting),
        TextRule(letters.polite_you),
    ),
    Sweep(TextRule(stops.capitals_and_stops, reach=Reach.ABBREVIATIONS)),
    Sweep(
        SentenceRule(phrases.listed_errors, "spelling"),
        SentenceRule(phrases.private_abbreviations, "habit"),
        SentenceRule(grammar.split_words, "spelling"),
        SentenceRule(spelling.misspellings, "spelling"),
        SentenceRule(grammar.reflexive_endings, "grammar"),
        SentenceRule(grammar.dative_prepositions, "grammar"),
    ),
    Sweep(SentenceRule(commas.commas, "comma"), TextRule(letters.yo, typography=True)),
)
NEUTRALISING = (
    Sweep(
        TextRule(shortenings.long_forms, "neutral word", Reach.ABBREVIATIONS),
        SentenceRule(pauses.free_marks, "neutral mark"),
    ),
    Sweep(SentenceRule(phrases.fillers, "filler")),
    Sweep(
        SentenceRule(phrases.neutral_words, "neutral word"),
        SentenceRule(constructions.about, "neutral word"),
        SentenceRule(constructions.copula, "neutral word"),
        SentenceRule(constructions.then_after_if, "filler"),
        SentenceRule(constructions.subject_first, "neutral word"),
    ),
    Sweep(SentenceRule(statements.long_sentences, "neutral mark"), SentenceRule(statements.fragments, "neutral mark")),
)
