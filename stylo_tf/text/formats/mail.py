"""What the senders of letters wrote themselves, from mbox and .eml files."""

import email
import email.policy
import re
from email.header import decode_header, make_header
from email.message import Message as Letter
from email.utils import parseaddr

from stylo_tf.ledger import each_readable
from stylo_tf.stored import explaining_damage
from stylo_tf.text.formats.charsets import decode
from stylo_tf.text.formats.markup import paragraphs
from stylo_tf.text.formats.messages import Export, Message
from stylo_tf.text.formats.pages import HTML, events, parse_page

_NEXT_LETTER = re.compile(rb"^From \S+ .*\d\d:\d\d.*\n(?=[\w-]+:)", re.MULTILINE)
_FLAGS = re.IGNORECASE | re.MULTILINE
# All that follows one of these is a signature, or another person's letter.
_END = re.compile(
    r"^(?:--[ \xa0]?$"
    r"|[-_ ]{2,}(?:original|forwarded|исходное|пересылаемое|перенаправленное|пересланное) (?:message|сообщение)"
    r"|(?:begin forwarded message|начало переадресованного сообщения):"
    r"|-{5,}\n+кому:"
    r"|(?:_{5,}\n+)?\*?(?:from|от|от кого):.*\n+(?:.*\n+)?\*?(?:sent|date|to|отправлено|дата|кому):"
    r"|(?:sent from (?:my|mail|outlook)|get outlook for|отправлено (?:с|из) (?:моего|мобильн|почты|[a-z])).{0,60}$)",
    _FLAGS,
)
_FAREWELL = re.compile(
    r"^(?:с уважением|с наилучшими пожеланиями|(?:best|kind) regards|regards|sincerely)(?:[,.!].{0,60})?"
    r"(?:\n+.{1,80}){0,6}\s*\Z",
    _FLAGS,
)
# The line above a quotation, which a mail program may have wrapped: who wrote it, and when.
_WROTE = r"(?:wrote|writes|пишет|писал|писала|\(а\)|@[\w.-]+>\"?):[ \t]*$"
_ATTRIBUTION = re.compile(
    rf"^(?:(?=.*\d:\d\d).{{1,200}}\n(?!.*\d:\d\d))?(?=.*[\d@]|.{{0,60}}:$).{{0,200}}{_WROTE}(?=\n\s*>|\s*\Z)", _FLAGS
)
_QUOTED_LINE = re.compile(r"^[ \t]*>.*\n?", re.MULTILINE)
_QUOTED_HTML = (
    "blockquote, .gmail_quote, .gmail_signature, .moz-cite-prefix, .moz-signature, .moz-forward-container, "
    ".yahoo_quoted, .protonmail_quote, #Signature"
)


def _own_words(body: str) -> str:
    text = _QUOTED_LINE.sub("\n", _ATTRIBUTION.sub("", body))
    if end := _END.search(text):
        text = text[: end.start()]
    return re.sub(r"\n\s*\n", "\n\n", _FAREWELL.sub("", text)).strip()


def _content(part: Letter, source: object) -> str:
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes) or not data.strip():
        return ""
    charset = part.get_content_charset("us-ascii")
    text = decode(data, source) if charset in ("us-ascii", "unknown-8bit") else data.decode(charset, "replace")
    text = text.replace("\r\n", "\n")
    if str(part.get_param("format", "")).lower() == "flowed":
        soft_break = "" if str(part.get_param("delsp", "")).lower() == "yes" else " "
        text = re.sub(r"(?<!^--) \n(?![>\n])", soft_break, text, flags=re.MULTILINE)
    # An mbox escapes a line that looks like the start of a letter.
    return re.sub(r"^>(?=From )", "", text, flags=re.MULTILINE)


def _message(data: bytes, source: object) -> Message:
    letter = email.message_from_bytes(data, policy=email.policy.default)
    written = next((value for name, value in letter.raw_items() if name.lower() == "from"), "")
    if not written.isascii():
        written = decode(written.encode("utf-8", "surrogateescape"), source)
    name, address = parseaddr(" ".join(written.split()))
    if "=?" in name:
        name = str(make_header(decode_header(name)))
    part = letter.get_body(("plain", "html"))
    body, quotes = _content(part, source) if part else "", False
    if part and part.get_content_subtype() == "html":
        page = parse_page(body, source)
        for node in page.css(_QUOTED_HTML):
            node.attrs["hidden"], quotes = "", True
        body = paragraphs(events(page.body), HTML).text if page.body else ""
    text = _own_words(body)
    return Message(sender=name, text=text, address=address, quotes=quotes or text.split() != body.split())


def read_mail(data: bytes, source: object) -> Export:
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    letters = [
        letter for letter in (_NEXT_LETTER.split(data) if data.startswith(b"From ") else [data]) if letter.strip()
    ]

    def read(index: int) -> Message:
        place = f"{source}, letter {index + 1}" if len(letters) > 1 else source
        with explaining_damage(place, "letter", "Export it again, or save its text in a file"):
            return _message(letters[index], place)

    return Export(
        kind="mail", messages=[message for _, message in each_readable(range(len(letters)), read)], are_letters=True
    )
