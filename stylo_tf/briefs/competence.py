"""Tells a rewriter that has learned nothing from one that has."""

from stylo_tf.briefs.plain import model_words, plain_brief
from stylo_tf.models.rewriter.inference import Network
from stylo_tf.models.rewriter.scoring import Choice, score
from stylo_tf.progress import notices

# Model-written.
_PROBES = (
    "Он долго смотрел в окно и ничего не говорил.",
    "Мы приехали в город поздно вечером.",
    "Она сказала, что завтра будет дома.",
    "Я не знаю, почему это случилось.",
)
# Word frequencies alone give about 6.
_MOST_NATS = 4.0


def warn_if_untrained(network: Network, source: object) -> bool:
    """Warns of a model that cannot predict everyday sentences even when their briefs hold all their words."""
    vocabulary, texts = network.vocabulary, list(map(model_words, _PROBES))
    choices = [Choice(vocabulary.inputs(plain_brief(text)), [vocabulary.targets(text)]) for text in texts]
    nats = -sum(map(sum, score(network, choices))) / sum(len(choice.targets[0]) for choice in choices)
    if nats > _MOST_NATS:
        notices.warning(
            "%s: this rewriter has learned next to nothing of Russian (%.1f nats a piece on everyday sentences; "
            "a usable one has under %g). Train it for longer, or start from the shipped weights.",
            *(source, nats, _MOST_NATS),
        )
    return nats > _MOST_NATS
