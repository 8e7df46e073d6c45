"""Brings every writer to one plain, correct form."""

from stylo_tf.anonymization.engine.language import Pass
from stylo_tf.anonymization.ru.levelling.habits import level_habits
from stylo_tf.anonymization.ru.syntax.parser import ParsedText

CORRECTING: tuple[Pass[ParsedText], ...] = (level_habits,)
NEUTRALISING: tuple[Pass[ParsedText], ...] = ()
