"""Signs that a model's answer is no retelling."""

import re

_CHAT = re.compile(
    r"\A\W*(?:конечно|хорошо|разумеется|понял|поняла|ладно|готово)\W+вот\b"
    r"|\bвот (?:\w+ ){0,2}(?:пересказ|переписанн|перефразированн|отредактированн|переработанн)"
    r"|\bвот (?:\w+ ){0,2}(?:текст|вариант|абзац|версия)[^.]{0,50}:"
    r"|\b(?:пересказ|конспект|перефразированный текст|примечание|оригинал|исходный текст)\**:"
    r"|\b(?:языков\w+ модел\w+|как (?:ии|искусственный интеллект)|я\W+(?:ии|ассистент))\b"
    r"|\bне (?:могу|смогу|буду) (?:\w+ ){0,2}(?:помочь|выполнить|пересказ|переписа|перефразир)"
    r"|\b(?:надеюсь\W+(?:\w+ ){0,3}(?:поможет|помог|подойд)|дайте (?:мне )?знать|чем (?:я |еще )*могу помочь)"
    r"|\b(?:если (?:нужно|хотите)\W+(?:я )?могу)"
    r"|\bв (?:этом |данном |исходном )?(?:тексте|отрывке|абзаце) (?:говорится|речь)"
    r"|\b(?:пришлите|предоставьте) (?:\w+ )?(?:текст|отрывок)"
    r"|\bя (?:переписал|пересказал|перефразировал)а? (?:\w+ )?(?:текст|абзац)",
    re.IGNORECASE,
)
_OWN_LETTER = re.compile("[а-яё]", re.IGNORECASE)
_ALIEN_LETTER = re.compile(r"[^\W\d_a-zа-яё]", re.IGNORECASE)
_MIXED_WORD = re.compile(r"\w*(?:[а-яё][a-z]|[a-z][а-яё])\w*", re.IGNORECASE)


def chat_phrases(text: str) -> list[str]:
    return _CHAT.findall(text.replace("ё", "е"))


def share_of_own_letters(text: str) -> float:
    return len(_OWN_LETTER.findall(text)) / max(sum(map(str.isalpha, text)), 1)


def alien_pieces(text: str) -> set[str]:
    """Letters of third alphabets, and words half in Latin: small models slip into both."""
    return {*_ALIEN_LETTER.findall(text.lower()), *_MIXED_WORD.findall(text.lower())}
