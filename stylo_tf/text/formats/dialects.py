"""Which parts of TEI and FB2 are the author's text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from stylo_tf.errors import InputError
from stylo_tf.text.formats.markup import Dialect, Tag, names, paragraphs, scan, start_tags
from stylo_tf.text.formats.omissions import Omitted, Reading
from stylo_tf.text.formats.pages import HTML, page_text

_TEI_APPARATUS = {
    **dict.fromkeys(names("teiheader front back fw figdesc desc castlist"), Omitted.FURNITURE),
    **dict.fromkeys(names("note rdg"), Omitted.NOTES),
    "del": Omitted.DELETIONS,
    **dict.fromkeys(names("speaker stage"), Omitted.STAGE),
}
_TEI_ALTERNATIVES = names("sic orig expan")
_NOTES_BODY = re.compile(r"notes|comments|footnotes|примечани|комментари|сноски", re.IGNORECASE)


def _tei_leaves_out(tag: Tag, around: Counter[str]) -> Omitted | None:
    return Omitted.NOTES if tag.name in _TEI_ALTERNATIVES and around["choice"] else _TEI_APPARATUS.get(tag.name)


def _fb2_leaves_out(tag: Tag, around: Counter[str]) -> Omitted | None:
    if tag.name == "body":
        return Omitted.NOTES if _NOTES_BODY.match(tag.attributes().get("name", "")) else None
    is_note = tag.name in ("annotation", "binary") or (tag.name == "a" and tag.attributes().get("type") == "note")
    return Omitted.NOTES if is_note else None


TEI = Dialect(
    content="body",
    blocks=names("p ab head div lg sp speaker item cell opener closer salute signed dateline trailer epigraph body"),
    stands_for={"lb": " ", "pb": " ", "cb": " ", "l": "\n", "space": " "},
    leaves_out=_tei_leaves_out,
    quoted=names("said q"),
)
_TEI_SPEECH = replace(TEI, content="sp")
FB2 = Dialect(
    content="body",
    blocks=names("p title subtitle stanza text-author section td th empty-line body"),
    stands_for={"v": "\n"},
    leaves_out=_fb2_leaves_out,
)
_TEI_ROOTS = names("tei tei.2 teicorpus")
_OWN_ENTITY = re.compile(r"<!ENTITY\s+([^\s%<>]+)")
_ENTITY_USE = re.compile(r"&([^\s&;]+);")
_SHARE_OF_SPEECH_IN_A_PLAY = 0.5


def _tei_events(markup: str) -> Iterator[Tag | str]:
    """Where an apparatus prefers no reading, its first one stands."""
    needs_reading, promoted = False, False
    for event in scan(markup):
        if isinstance(event, Tag):
            if event.name in ("app", "lem"):
                needs_reading = event.name == "app" and event.opens
            elif event.name == "rdg" and (needs_reading if event.opens else promoted):
                event, needs_reading, promoted = Tag("lem", event.opens), False, event.opens
        yield event


def _tei_text(markup: str) -> Reading:
    whole = paragraphs(_tei_events(markup), TEI)
    if "<sp" not in markup and ":sp" not in markup:
        return whole
    speech = paragraphs(_tei_events(markup), _TEI_SPEECH)
    return speech if len(speech.text) > _SHARE_OF_SPEECH_IN_A_PLAY * len(whole.text) else whole


def _speeches(events: Iterable[Tag | str]) -> Iterator[list[Tag | str]]:
    speech: list[Tag | str] = []
    depth = 0
    for event in events:
        is_speech = isinstance(event, Tag) and event.name == "sp"
        depth += is_speech and event[1] is True
        if depth:
            speech.append(event)
            depth -= is_speech and event[1] is False
            if not depth:
                yield speech
                speech = []


def speech_by_speaker(markup: str) -> dict[str, str]:
    """What each part of a TEI play says, by its `who` or else its printed name. A joint speech counts for each."""
    label = replace(TEI, content="speaker", leaves_out=lambda *_: None)
    said: defaultdict[str, list[str]] = defaultdict(list)
    for speech in _speeches(_tei_events(markup)):
        who = speech[0].attributes().get("who", "") if isinstance(speech[0], Tag) else ""
        if text := paragraphs(speech, _TEI_SPEECH).text:
            for speaker in who.replace("#", "").split() or [paragraphs(speech, label).text.strip(" .:")]:
                said[speaker].append(text)
    return {speaker: "\n\n".join(texts) for speaker, texts in said.items() if speaker}


def markup_text(markup: str, source: object, html_by_default: bool) -> Reading:
    """The text of an HTML, TEI or FB2 document, whichever its root element says that it is."""
    root = next((tag.name for tag in start_tags(markup)), None)
    if root in _TEI_ROOTS:
        reading = _tei_text(markup)
    elif root == "fictionbook":
        reading = paragraphs(scan(markup), FB2)
    elif root == "html" and re.search(r"<(?:title|script)\b[^<>]*/>", markup):
        # XHTML. To a parser of HTML, such an element is still open, and takes in the whole page.
        reading = paragraphs(scan(markup, is_html=True), HTML)
    elif root == "html" or html_by_default:
        reading = page_text(markup, source)
    else:
        raise InputError(source, "this XML is not TEI, FB2 or XHTML", "Convert it to one of those, or to plain text")
    if used := set(_OWN_ENTITY.findall(markup)).intersection(_ENTITY_USE.findall(reading.text)):
        cause = f"it uses an entity of its own (&{min(used)[:40]};), and those are never expanded"
        raise InputError(source, cause, "Replace the entity with its text")
    return reading
