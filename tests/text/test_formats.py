"""The same prose in every container, and containers that are damaged or built to do harm."""

import io
import zipfile
import zlib
from contextlib import suppress

import docx
import fpdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylo_tf.errors import InputError
from stylo_tf.text.formats import limits
from stylo_tf.text.reading import keeps_layout, read_editable, read_prose
from tests.support.documents import SECRET, epub, new_pdf, zipped

PARAGRAPHS = [
    "Вечером пошёл дождь, и кто-то из соседей закрыл окно. Мы долго сидели на кухне, пили чай & слушали, как вода "
    "стучит по железной крыше старого сарая.",
    "- Ещё рано, - сказала она.",
    "“It’s late,” he answered—and nobody argued with him.",
]
PROSE = "\n\n".join(PARAGRAPHS)
FIRST, SECOND, THIRD = (paragraph.replace("&", "&amp;") for paragraph in PARAGRAPHS)


def word_document():
    document = docx.Document()
    document.core_properties.author = document.sections[0].header.paragraphs[0].text = SECRET
    for text in PARAGRAPHS:
        paragraph = document.add_paragraph(text[:4])
        paragraph.add_run(SECRET).font.hidden = True
        paragraph.add_run(text[4:]).bold = True
    document.add_comment(paragraph.runs[0], SECRET)
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def pdf(paragraphs, *, running_head=0, gap=4, indent=0, password=None):
    class Book(fpdf.FPDF):
        def header(self):
            if running_head:
                self.text(50, running_head, SECRET)
                self.text(70, 203, f"- {self.page_no()} -")

    book = new_pdf(Book, password)
    for text in paragraphs:
        book.set_x(15 + indent)
        book.write(5, text)
        book.ln(5 + gap)
    return bytes(book.output())


HTML = f"""<!DOCTYPE html><HTML><head><title>{SECRET}</title><style>p > a {{}}</style>
<script>if (a<b) write("<p>{SECRET}")</script></head><body><nav>{SECRET}</nav><!-- {SECRET} -->
<P title="a > b">{FIRST[:4]}<i>{FIRST[4:9]}</i><span class="pagenum">7</span>{FIRST[9:].replace(" ", "  ")}
<p>{SECOND}<a href="#fn1">1</a><p hidden>{SECRET}</p><pre><code>{SECRET}</code></pre>
<div>{THIRD.replace("—", "&mdash;").replace("’", "&#8217;")}</div><footer>{SECRET}</footer>"""
TEI = f"""<?xml version="1.0"?><TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><publisher ref="a>>b">{SECRET}
</teiHeader><text><front><p>{SECRET}</p></front><body><div><p>{FIRST[:4]}
<lb break="no"/>{FIRST[4:]}<note>{SECRET}<note>a</note>b</note></p><p><![CDATA[{SECOND}]]></p><pb n="2"/>
<p>{THIRD.replace("late", "<choice><sic>lait</sic><corr>late</corr></choice>")}</p></div></body></text></TEI>"""
FB2 = f"""<?xml version="1.0" encoding="windows-1251"?><FictionBook><description><p>{SECRET}</p></description><body>
<section><p>{PARAGRAPHS[0]}<a l:href="#n" type="note">[1]</a></p><empty-line/><p><style name="a">{SECOND}</style></p>
<p>{THIRD}</p></section></body><body name="notes"><p>{SECRET}</p></body><binary>AAAA</binary></FictionBook>"""
MARKDOWN = f"""---\r\nauthor: {SECRET}\r\n---\r\n
    {FIRST.replace("дождь", "**дождь**").replace("окно", "[окно](http://example.org)")}[^1]

{SECOND}

```python
{SECRET}
```
![{SECRET}](a.png) <!-- {SECRET} -->

> {THIRD}
"""
ODT = f"""<office:document-content><style:style style:name="T1"><style:text-properties text:display="none"/>
</style:style><style:style style:name="T2" style:parent-style-name="T1"/><office:body><text:tracked-changes>
<text:p>{SECRET}</text:p></text:tracked-changes><text:p>{FIRST}<office:annotation><text:p>{SECRET}</text:p>
</office:annotation></text:p><text:p><text:span text:style-name="T2">{SECRET}</text:span>{SECOND}</text:p>
<text:h>{THIRD.replace(" ", "<text:s/>")}</text:h></office:body></office:document-content>"""
RTF_BODY = "".join(f"\\'{byte:02x}" for byte in PROSE.encode("cp1251")).replace(r"\'0a\'0a", r"\par ")
RTF = (r"{\rtf1\ansi\ansicpg1251{\info{\author A}}{\*\annotation B}" + RTF_BODY + "}").encode()
CONTAINERS = {
    "page.HTML": HTML.encode,
    "legacy.htm": lambda: HTML.encode("koi8-r", "xmlcharrefreplace"),
    "article.html": lambda: f"<div>{SECRET}</div><main><p>{FIRST}<p>{SECOND}<p>{THIRD}</main>{SECRET}".encode(),
    "tei.xml": lambda: TEI.encode("utf-16"),
    "book.fb2": lambda: FB2.encode("cp1251"),
    "book.fb2.zip": lambda: zipped({"book.fb2": FB2}),
    "book.epub": lambda: epub([f"<p>{FIRST}</p>", f"<p>{SECOND}</p><aside>{SECRET}</aside><p>{THIRD}</p>"]),
    "book.docx": word_document,
    "book.odt": lambda: zipped({"content.xml": ODT}),
    "book.rtf": lambda: RTF,
    "book.pdf": lambda: pdf(PARAGRAPHS),
}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("форматы")

    def save(name, content):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder / name

    return save


@pytest.mark.parametrize("name", CONTAINERS)
def test_a_container_gives_its_prose_and_no_metadata(saved, name):
    path = saved(name, CONTAINERS[name]())
    assert read_prose(path) == read_editable(path) == PROSE
    assert not keeps_layout(path)


@pytest.mark.parametrize(("name", "content"), [("post.md", MARKDOWN), ("page.txt", HTML)], ids=["md", "html"])
def test_markup_in_a_plain_file_is_left_out_of_analysis_only(saved, name, content):
    assert read_prose(saved(name, content)) == PROSE
    assert read_editable(saved(name, content)) == content


def test_markdown_bullets_go_but_headings_and_items_stay(saved):
    assert read_prose(saved("list.md", "# Список\n- хлеб\n- молоко\n\n1. `Раз`\n")) == "Список\n\nхлеб\n\nмолоко\n\nРаз"


def test_a_markdown_novel_with_no_blank_lines_keeps_every_word(saved):
    novel = "Один *два* три.\n" * 4000 + "слово " * 9000
    assert read_prose(saved("novel.md", novel)).split() == novel.replace("*", "").split()


def test_word_changes_are_accepted_and_notes_follow_the_body(saved):
    body = (
        '<w:p><w:pPr><w:tabs><w:tab w:pos="1"/></w:tabs><w:rPr><w:vanish/></w:rPr></w:pPr><w:r><w:t>кто</w:t>'
        "<w:noBreakHyphen/><w:t>то</w:t><w:tab/></w:r><w:del><w:r><w:delText>ушёл</w:delText></w:r></w:del>"
        "<w:moveFrom><w:r><w:t>вчера</w:t></w:r></w:moveFrom><w:r><w:instrText>PAGE</w:instrText></w:r>"
        "<w:ins><w:r><w:t>пришёл</w:t></w:r></w:ins></w:p>"
    )
    members = {"word/document.xml": body, "word/footnotes.xml": "<w:p><w:r><w:t>Сноска.</w:t></w:r></w:p>"}
    assert read_editable(saved("tracked.docx", zipped(members))) == "кто-то пришёл\n\nСноска."


@pytest.mark.parametrize(
    "style", [{"running_head": 8}, {"running_head": 18, "gap": 0, "indent": 8}], ids=["gaps", "indents"]
)
def test_pdf_pages_lose_their_numbers_and_running_heads(saved, style):
    path = saved("long.pdf", pdf(PARAGRAPHS * 20, **style))
    assert read_editable(path).split("\n\n") == PARAGRAPHS * 20


def test_a_browsers_stamps_go_even_from_one_page(saved):
    stamped = [f"01.02.2024, 10:30 {SECRET}", *PARAGRAPHS, "file:///home/name/post.html 1/1"]
    assert read_editable(saved("printed.pdf", pdf(stamped))) == PROSE


def test_pdf_hyphenation_and_ligatures_are_undone(saved):
    path = saved("typeset.pdf", pdf(["Вот при-\nмер, и кто-\nнибудь. A ﬁne exam-\nple."]))
    assert read_prose(path) == "Вот пример, и кто-нибудь. A fine example."


def pdf_that_unpacks_to(size):
    packer, megabyte = zlib.compressobj(1), b" " * limits.MB
    stream = b"".join(packer.compress(megabyte) for _ in range(size // limits.MB)) + packer.flush()
    return (
        b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/Contents 4 0 R>>endobj\n4 0 obj<</Filter/FlateDecode/Length %d>>stream\n%b"
        b"\nendstream endobj\ntrailer<</Root 1 0 R>>" % (len(stream), stream)
    )


LAUGHS = "".join(f'<!ENTITY a{level + 1} "{f"&a{level};" * 10}">' for level in range(20))
LOCK = {"META-INF/encryption.xml": '<CipherReference URI="OPS/text/ch%200.xhtml"/>'}
REFUSED = {
    "scan.pdf": (lambda: pdf([]), "no text layer.*OCR"),
    "locked.pdf": (lambda: pdf(PARAGRAPHS, password="word"), "needs a password"),
    "cut.pdf": (lambda: pdf(PARAGRAPHS)[:300], "damaged"),
    "cut.docx": (lambda: zipped({"word/document.xml": FIRST})[:-30], "damaged"),
    "other.docx": (lambda: zipped({"a.txt": FIRST}), "lacks word/document.xml"),
    "bzip.docx": (lambda: zipped({"word/document.xml": FIRST}, zipfile.ZIP_BZIP2), "unusual way"),
    "drm.epub": (lambda: epub([FIRST], **LOCK), "DRM"),
    "two.fb2.zip": (lambda: zipped({"a.fb2": FB2, "b.fb2": FB2}), "2 FB2 books"),
    "data.xml": (lambda: "<rows><row>1</row></rows>", "not TEI, FB2 or XHTML"),
    "laughs.xml": (
        lambda: f'<!DOCTYPE TEI [<!ENTITY a0 "ha">{LAUGHS}]><TEI><body>&a20;</body></TEI>',
        "never expanded",
    ),
    "deep.html": (lambda: "<div>" * 30_000, "nested deeper than the limit"),
    "hidden.rtf": (lambda: r"{\rtf1 Seen {\v unseen}}", "hidden text"),
    "laughs.docx": (lambda: zipped({"word/document.xml": f"<!DOCTYPE a [{LAUGHS}]><a>&a9;</a>"}), "damaged"),
    "deep.md": (lambda: ">" * 5000 + " word", "nested deeper than the limit"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(saved, name):
    content, cause = REFUSED[name]
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_prose(saved(name, content()))


def test_no_other_file_is_opened_through_an_entity(saved):
    private = saved("private.txt", SECRET).as_uri()
    prolog = f'<!DOCTYPE TEI SYSTEM "{private}" [<!ENTITY outside SYSTEM "{private}">]>'
    assert read_prose(saved("unused.xml", f"{prolog}<TEI><body>Text.</body></TEI>")) == "Text."
    with pytest.raises(InputError, match="&outside;"):
        read_prose(saved("used.xml", f"{prolog}<TEI><body>&outside;</body></TEI>"))


def test_chapters_share_one_limit_on_unpacked_size(saved, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TEXT_BYTES", limits.MB)
    chapter = "word " * 100_000
    assert read_editable(saved("fits.epub", epub([chapter] * 2))).count("word") == 200_000
    with pytest.raises(InputError, match="unpacked text is larger than the limit of 1 MB"):
        read_editable(saved("bomb.epub", epub([chapter] * 3)))


def test_an_archive_that_understates_its_size_is_not_unpacked_past_it(saved):
    content = zipped({"word/document.xml": "a" * 1_000_000})
    lying = content.replace((1_000_000).to_bytes(4, "little"), (10).to_bytes(4, "little"))
    with pytest.raises(InputError, match="damaged"):
        read_prose(saved("lying.docx", lying))


def test_pdf_limits(saved, monkeypatch):
    path = saved("pages.pdf", pdf(PARAGRAPHS * 10))
    monkeypatch.setattr(limits, "MAX_PDF_PAGES", 1)
    with pytest.raises(InputError, match="more pages than the limit"):
        read_prose(path)
    monkeypatch.setattr(limits, "MAX_PDF_SECONDS", 0)
    with pytest.raises(InputError, match="longer than the limit"):
        read_prose(path)


@pytest.mark.skipif("sys.platform != 'linux'", reason="other systems do not enforce a limit on memory")
def test_a_pdf_bomb_is_stopped_at_the_limit_on_memory(saved, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PDF_MEMORY", 128 * limits.MB)
    assert read_prose(saved("small.pdf", pdf(PARAGRAPHS))) == PROSE
    with pytest.raises(InputError, match="more memory than the limit"):
        read_prose(saved("bomb.pdf", pdf_that_unpacks_to(160 * limits.MB)))


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<div>" * 5_000 + "deep", "deep"),
        ("<p>a < b, <b>and</b> R&D <нрзб> 1<2", "a < b, and R&D <нрзб> 1<2"),
        ("<p>One<p hidden>never closed<p>Two", "One\n\nTwo"),
        ("</p></aside>a&#0;&#xD800;&#" + "9" * 5000, "a\ufffd\ufffd\ufffd"),
        ("<pre>a\r\n  b</pre>c<br>d", "a\nb\n\nc\nd"),
    ],
    ids=range(5),
)
def test_ill_formed_markup_loses_no_text(saved, markup, text):
    assert read_editable(saved("ill.html", markup)) == text


@pytest.mark.parametrize("name", ["page.HTML", "tei.xml", "book.fb2", "book.fb2.zip", "book.epub", "post.md"])
@given(changes=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.binary(max_size=4)), min_size=1, max_size=4))
def test_any_damage_gives_text_or_a_message(saved, name, changes):
    content = bytearray(CONTAINERS.get(name, MARKDOWN.encode)())
    for where, length, replacement in changes:
        start = int(where * len(content))
        content[start : start + length] = replacement
    with suppress(InputError):
        assert read_prose(saved(name, bytes(content))).strip().encode()
