"""What the sources of edits offer for a text."""

from functools import cache

from stylo_tf.anonymization.engine.edits import apply_patches
from stylo_tf.anonymization.engine.guards import Guards
from stylo_tf.anonymization.engine.statistics.background import load_background
from stylo_tf.anonymization.ru import RUSSIAN
from stylo_tf.anonymization.ru.syntax.register import Register


@cache
def _usage(path):
    return load_background(path).usage


def offered_texts(morphology, text, rule=None, *, dated=False, keep=(), only=None):
    """Every text that one admitted edit makes of `text`, optionally by one `rule` or by the source `only`."""
    parsed = RUSSIAN.parse(text, morphology)
    parsed.register = Register(dated=dated)
    found = set()
    for passage in parsed.passages():
        context = RUSSIAN.context(parsed, passage, _usage(RUSSIAN.background_for(parsed)))
        guards = Guards(parsed, passage, keep)
        edits = (edit for source in ([only] if only else RUSSIAN.sources()) for edit in source.propose(context))
        found |= {
            apply_patches(text, edit.patches) for edit in edits if rule in (None, edit.rule) and guards.admits(edit)
        }
    return found


def as_dated(text):
    """With a model-written last line that makes it read as old fiction, where the guide has most to choose from."""
    return f"{text}\n\nЕжели барин давеча изволил спать, надобно было тотчас махнуть рукою."
