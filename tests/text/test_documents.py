"""What documents and pages hide, mark up or set apart. The samples are model-written."""

import pytest

from stylo_tf.errors import InputError
from stylo_tf.text.reading import Omitted, Reading, read_document, read_prose, read_speeches
from tests.support.documents import epub, new_pdf, zipped

POST = "Вчера я очень долго искал ключи, потому что они лежали в кармане старого пальто, и опоздал на поезд."


@pytest.fixture
def read(tmp_path):
    def save_and_read(name, content, reader=read_document):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return reader(tmp_path / name)

    return save_and_read


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{''.join(runs)}</w:p>"


WORD_PARTS = {
    "word/styles.xml": '<w:styles><w:style w:styleId="a"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:styleId="b"><w:basedOn w:val="a"/></w:style></w:styles>',
    "word/numbering.xml": '<w:numbering><w:abstractNum w:abstractNumId="3"><w:lvl w:ilvl="0"><w:lvlText w:val="—"/>'
    '</w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="3"/></w:num></w:numbering>',
    "word/_rels/document.xml.rels": '<r><r Id="page" Target="a.html"/><r Id="other" Target="a.mht"/></r>',
    "word/a.html": "<p>Вставка",
}
BOX = f"<w:r><w:txbxContent>{paragraph(run('Врезка'))}</w:txbxContent></w:r>"
CONTENTS = '<w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj></w:sdtPr>'
WORD_CASES = {
    "hidden by an inherited style": (paragraph(run("Да"), run("Нет", '<w:rStyle w:val="b"/>')), "Да", Omitted.HIDDEN),
    "shown in a hidden paragraph": (
        paragraph(run("Нет"), run("Да", '<w:vanish w:val="0"/>'), properties='<w:pStyle w:val="a"/>'),
        "Да",
        Omitted.HIDDEN,
    ),
    "hidden before a change": (
        paragraph(run("Да", "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>")),
        "Да",
        None,
    ),
    "dialogue as a list": (paragraph(run("Да!"), properties='<w:numPr><w:numId w:val="1"/></w:numPr>'), "— Да!", None),
    "symbol and tab": (paragraph(run("а"), '<w:sym w:char="F0BE"/>', run("б"), "<w:ptab/>", run("в")), "а—б в", None),
    "text box": (paragraph(run("Он при"), BOX, run("шёл.")), "Он пришёл.\n\nВрезка", None),
    "deleted mark": (
        paragraph(run("Он "), properties="<w:rPr><w:del/></w:rPr>") + paragraph(run("тут")),
        "Он тут",
        None,
    ),
    "embedded page": ('<w:altChunk r:id="page"/>' + paragraph(run("Да")), "Вставка\n\nДа", None),
    "embedded other": ('<w:altChunk r:id="other"/>' + paragraph(run("Да")), "Да", Omitted.EMBEDDED),
    "contents": (f"<w:sdt>{CONTENTS}{paragraph(run('Глава'))}</w:sdt>{paragraph(run('Да'))}", "Да", Omitted.FURNITURE),
}


@pytest.mark.parametrize("case", WORD_CASES)
def test_a_word_document_reads_as_it_shows(read, case):
    body, text, omitted = WORD_CASES[case]
    content = zipped({"word/document.xml": f"<w:body>{body}</w:body>", **WORD_PARTS})
    assert read("a.docx", content) == Reading(text, frozenset(filter(None, [omitted])))


PAGES = {
    "labelled comment": (f'<div>{POST}</div><div id="comments"><article>Спасибо!</article></div>', Omitted.COMMENTS),
    "comment in the post": (
        f"<div>Меню</div><article><p>{POST}<article>Спасибо!</article></article>",
        Omitted.COMMENTS,
    ),
    "post that has comments": (f'<div>Меню</div><article class="has-comments">{POST}</article>', Omitted.FURNITURE),
    "hidden by a sheet": (f'<style>.c2 {{display: none}}</style><p>{POST}<b class="c2">Тайна</b>', Omitted.HIDDEN),
    "hidden in print only": (
        f'<style>@media print {{.a {{display: none}}}}</style><p class="a">{POST}<nav>1',
        Omitted.FURNITURE,
    ),
    "closed dialog": (f"<p>{POST}</p><dialog>Тайна</dialog><video>Видео</video>", Omitted.HIDDEN),
    "Google's comment": (
        f'<p>{POST}<a href="#cmnt1">[a]</a></p><div><p><a href="#cmnt_ref1">[a]</a>Убери<p>это</div>',
        Omitted.COMMENTS,
    ),
}


@pytest.mark.parametrize("case", PAGES)
def test_a_page_gives_its_post_and_says_what_it_left_out(read, case):
    markup, omitted = PAGES[case]
    reading = read("a.html", markup)
    assert reading.text == POST
    assert omitted in reading.left_out


def test_an_article_that_follows_prose_does_not_replace_it(read):
    assert read("a.html", f"<div>{POST}</div><article>Спасибо!</article>").text.startswith(POST)


def test_quotations_keep_their_marks_and_office_tags_cut_nothing(read):
    markup = "<p>He said <q>no</q> and «<q>да</q>» at <st1:address>home</st1:address>."
    assert read("a.html", markup).text == "He said “no” and «да» at home."


def test_comments_in_a_text_from_google_docs_are_left_out(read):
    assert read("a.txt", f"{POST}[a][b]\n[a]Убери\nэто\n[b]И это") == Reading(
        f"{POST}\n", frozenset([Omitted.COMMENTS])
    )
    footnoted = f"{POST}[a]\n[a] Сноска автора."
    assert read("a.txt", footnoted) == Reading(footnoted)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("He <app><rdg>never came</rdg><rdg>went</rdg></app> home", "He never came home"),
        ("He <app><lem>came</lem><rdg>went</rdg></app> home", "He came home"),
        ('end<pb/>of wonder-<lb break="no"/>ful', "end of wonderful"),
        ("<said>No,</said> he said. <said>— Да.</said>", "“No,” he said. — Да."),
    ],
    ids=range(4),
)
def test_tei_reads_as_it_is_printed(read, body, text):
    assert read("a.xml", f"<TEI><body><p>{body}</p></body></TEI>").text == text


def test_a_play_gives_speech_only_and_by_speaker(read):
    play = (
        '<TEI><body><head>Act I</head><stage>Night.</stage><sp who="#ann #bob"><speaker>Both</speaker><l>Who goes'
        '<stage>Aside.</stage> there?</l></sp><sp who="#ann"><p>Speak up.</p></sp>'
        "<sp><speaker>GHOST.</speaker><p>A friend.</p></sp></body></TEI>"
    )
    assert read("a.xml", play, read_prose) == "Who goes there?\n\nSpeak up.\n\nA friend."
    said = {"ann": "Who goes there?\n\nSpeak up.", "bob": "Who goes there?", "GHOST": "A friend."}
    assert read("a.xml", play, read_speeches) == said
    novel = f"<TEI><body><p>{POST}</p><sp><p>Да.</p></sp></body></TEI>"
    assert read("b.xml", novel, read_prose) == f"{POST}\n\nДа."
    with pytest.raises(InputError, match="no speeches"):
        read("b.xml", novel, read_speeches)


def test_notes_of_a_book_are_known_by_a_russian_name_and_by_the_guide(read):
    book = f'<FictionBook><body><p>{POST}</p></body><body name="Примечания"><p>Редактор</p></body></FictionBook>'
    assert read("a.fb2", book).text == POST
    guide = '<reference type="title-page" href="text/ch%200.xhtml"/>'
    assert read("a.epub", epub(["Иван Иванов", POST], guide=guide)).text == POST


def test_front_matter_may_start_with_a_comment(read):
    assert read("a.md", f"---\n# draft\n\nauthor: Иванов\n---\n{POST}", read_prose) == POST


def test_columns_that_are_drawn_row_by_row_are_read_in_turn(read):
    book = new_pdf()
    for row, word in enumerate(("раз", "два", "три")):
        book.text(15, 30 + 5 * row, f"слева идёт строка {word}")
        book.text(90, 30 + 5 * row, f"справа идёт строка {word}")
    assert read("a.pdf", bytes(book.output())).text.split()[::4] == ["слева"] * 3 + ["справа"] * 3


@pytest.mark.parametrize(("initial", "rest", "start"), [("У", "тром мы", "Утром мы"), ("В", "доме мы", "В доме мы")])
def test_a_drop_capital_joins_its_word(read, initial, rest, start):
    book = new_pdf()
    book.set_font_size(28)
    book.text(15, 35, initial)
    book.set_font_size(10)
    for row, line in enumerate((f"{rest} долго пили чай,", "и в этом доме было тепло.")):
        book.text(26, 30 + 5 * row, line)
    assert read("a.pdf", bytes(book.output())).text.startswith(start)
