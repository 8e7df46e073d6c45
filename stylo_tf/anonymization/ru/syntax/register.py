"""Whether a text is dated, which decides the words that it may be offered."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.syntax.word_classes import DATA
from stylo_tf.text.morphology import Parse
from stylo_tf.text.tokens import Tokens

PERIOD_WORDS = DATA / "period_words.txt"

_DATED = re.compile(
    r"[а-я]+-с|ежели|коли|оттого|отчего|тотчас|нынче|ныне|давеча|надобно|покамест|сей|сие|сего|сию|кабы|подле|нежели"
    r"|дабы|ибо|токмо|отворил[аи]?|отвечал[аи]?|промолвил[аи]?|молвил[аи]?"
    r"|(?:барин|барын|барышн|сударь|сударын|батюшк|матушк|маменьк|папеньк|извозчик|лаке[йяюе]|княгин|графин|изволи|верст"
    r"|превосходительств|помещи|горничн|кучер|сюртук|самовар|ямщик|боярин|государ[ьяюе]\b|государын)[а-я]*"
)
_MODERN = re.compile(
    r"19[4-9]\d|20[0-4]\d|https?|www|рф|ссср|сша|онлайн|фото|видео"
    r"|(?:интернет|сайт|компьютер|смартфон|телевиз|мобильн|блог|офис|менеджер|бизнес|аккаунт)[а-я]*"
)
# Shares of a text's words. A few dated words in a short modern post must not pass for a dated text.
_DATED_SHARE, _DATED_KINDS = 0.004, 4
# One word of today outweighs this many dated ones, which a modern writer may use for effect.
_MODERN_WEIGHT = 10
_SHORTEST_TO_DATE, _DATED_NATS = 150, 0.4


@dataclass(frozen=True)
class Register:
    dated: bool = False

    def allows(self, register: str, word: Word, sentence: Sentence) -> bool:
        """Whether a word marked `register` (or unmarked) suits this place. Marked words are for dated texts."""
        spoken = sentence.in_dialogue and word.index not in sentence.tags
        return not register or (self.dated and {"book": not spoken, "coll": spoken, "old": True}[register])


@cache
def _period_weights() -> dict[str, int]:
    rows = map(str.split, PERIOD_WORDS.read_text(encoding="utf-8").splitlines())
    return {form: int(weight) for weight, *forms in rows for form in forms}


def _oldness(counts: Counter[str]) -> int:
    """By how many nats old fiction explains the words better than today's prose does."""
    return sum(count * _period_weights().get(form, 0) for form, count in counts.items())


def detect_register(tokens: Tokens, readings: Callable[[str], Sequence[Parse]]) -> Register:
    counts = Counter(form.lower() for form in tokens.forms())
    words = max(tokens.word_count(), 1)

    def is_dated(form: str) -> bool:
        if form.endswith(("ою", "ею")):
            return all(reading.grammemes & {"V-oy", "V-ey", "ablt"} for reading in readings(form))
        return bool(_DATED.fullmatch(form))

    old = [count for form, count in counts.items() if is_dated(form)]
    modern = sum(count for form, count in counts.items() if _MODERN.fullmatch(form))
    oldness = _oldness(counts) / words
    marked = len(old) >= _DATED_KINDS and sum(old) >= _DATED_SHARE * words + _MODERN_WEIGHT * modern
    # The more kinds of dated word there are, the less the common words have to say.
    worded = words >= _SHORTEST_TO_DATE and len(old) >= 2 and oldness * min(len(old), _DATED_KINDS) >= _DATED_NATS
    return Register(dated=worded or (marked and oldness > 0))
