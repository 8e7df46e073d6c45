"""What each person wrote in a chat that Telegram Desktop or WhatsApp exported. Forwards and quotations are left out."""

import json
import re
from collections.abc import Iterator
from typing import Any

from stylo_tf.stored import explaining_damage
from stylo_tf.text.formats.markup import paragraphs
from stylo_tf.text.formats.messages import Export, Message
from stylo_tf.text.formats.pages import HTML, events, parse_page

_TELEGRAM = "Telegram export"
_NOT_OWN_WORDS = ("blockquote", "pre", "bot_command")
_WHATSAPP_LINE = re.compile(
    r"^\u200e?\[?\d{1,4}[./-]\d\d?[./-]\d{1,4},? \d\d?:\d\d(?::\d\d)?(?:\s[AaPp]\.?[Mm]\.?)?(?:\]| -) "
    r"(?:([^:\n]{1,60}): )?",
    re.MULTILINE,
)
# What the program writes in place of a picture or a deleted message, and after an edited one.
_WHATSAPP_NOTICE = re.compile(
    r"\u200e.*|<[^<>\n]{1,60}>$|^.*\((?:file attached|файл добавлен)\)$"
    r"|^(?:This message was deleted|You deleted this message|Данное сообщение удалено|Вы удалили данное сообщение)\.?$",
    re.MULTILINE,
)


def _json_messages(chat: dict[str, Any], exporter: str | None) -> Iterator[Message]:
    for entry in chat.get("messages", []):
        if entry.get("type") == "service" or {"forwarded_from", "saved_from", "via_bot"} & entry.keys():
            continue
        parts = entry.get("text") or ""
        parts = [
            {"text": part} if isinstance(part, str) else part for part in ([parts] if isinstance(parts, str) else parts)
        ]
        own = [part["text"] for part in parts if part.get("type") not in _NOT_OWN_WORDS]
        account = str(entry.get("from_id", ""))
        yield Message(
            sender=str(entry.get("from") or ""),
            text="".join(own).strip().encode("utf-8", "replace").decode("utf-8"),
            address=account,
            quotes=len(own) < len(parts),
            by_exporter=account.removeprefix("user") == exporter,
        )


def read_telegram_json(content: str, source: object) -> Export:
    """One chat, or a whole account."""
    with explaining_damage(source, _TELEGRAM, "Export it again, and let the export finish"):
        export = json.loads(content, strict=False)
        exporter = export.get("personal_information", {}).get("user_id")
        chats = [export, *(chat for group in ("chats", "left_chats") for chat in export.get(group, {}).get("list", []))]
        messages = [message for chat in chats for message in _json_messages(chat, exporter and str(exporter))]
    return Export(kind=_TELEGRAM, messages=messages)


def read_telegram_page(markup: str, source: object) -> Export:
    messages, sender = [], ""
    for body in parse_page(markup, source).css(".history > .message.default > .body"):
        parts = {(part.attributes.get("class") or "").strip(): part for part in body.iter()}
        # A message that follows another by the same sender has no name.
        if "from_name" in parts:
            sender = " ".join(parts["from_name"].text(deep=False).split()).partition(" via @")[0]
        if "text" in parts:
            quotations = parts["text"].css("blockquote, pre")
            for node in quotations:
                node.attrs["hidden"] = ""
            text = paragraphs(events(parts["text"]), HTML).text
            messages.append(Message(sender=sender, text=text, quotes=bool(quotations)))
    return Export(kind=_TELEGRAM, messages=messages)


def is_whatsapp(text: str) -> bool:
    """A diary, too, may start its entries with a date and a time, but not with the same names after them."""
    if not _WHATSAPP_LINE.match(text):
        return False
    senders = _WHATSAPP_LINE.findall(text, 0, 20_000)
    named = list(filter(None, senders))
    return len(named) > len(senders) / 2 and len(set(named)) < len(named)


def read_whatsapp(text: str) -> Export:
    parts = _WHATSAPP_LINE.split(text.replace("\r\n", "\n"))
    messages = [
        Message(sender=sender, text=_WHATSAPP_NOTICE.sub("", said).strip())
        for sender, said in zip(parts[1::2], parts[2::2], strict=True)
        if sender
    ]
    return Export(kind="WhatsApp export", messages=messages)
