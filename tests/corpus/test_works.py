import csv
import io
import json
import logging
import os
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylo_tf.corpus.works import find_files, find_works
from stylo_tf.errors import InputError
from tests.support.documents import zipped

ROWS = [("Анна", 'Она сказала: "Да; конечно",\nи ушла.'), ("Борис", "Дождь\tшёл | весь день."), ("Борис", "Утро.")]


@pytest.fixture
def folder(tmp_path, caplog):
    caplog.set_level(logging.INFO, "stylo_tf")

    def make(files):
        for name, content in (files if isinstance(files, dict) else dict.fromkeys(files, "Text.")).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return make


def labels(corpus):
    return [(work.author, work.title) for work in find_works(corpus)]


def texts(corpus):
    return [(work.author, work.read()) for work in find_works(corpus)]


def table(rows, separator=",", **options):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, **options).writerows(rows)
    return stream.getvalue()


def test_authors_folders(folder):
    root = folder(["Б/два.md", "А/цикл/один.txt", "А/Dr. No", "А/Truth.txt"])
    assert labels(root) == [("А", "Dr. No"), ("А", "Truth.txt"), ("А", "цикл/один.txt"), ("Б", "два.md")]


def test_author_title_files(folder, caplog):
    root = folder(["b_one_two.txt", "a_-_three.txt", "notes.txt"])
    assert labels(root) == [("a", "three"), ("b", "one_two")]
    assert "no author given; move them to <author>/): notes.txt" in caplog.text


def test_a_lone_file_beside_authors_folders_is_no_new_author(folder, caplog):
    root = folder(["a/1.txt", "b/1.txt", "a_2.txt", "c_1.txt", "c_2.txt", "file_list.txt"])
    assert [author for author, _ in labels(root)] == ["a", "a", "b", "c", "c"]
    assert "file_list.txt" in caplog.text


def test_an_authors_name_is_the_same_as_macos_spells_it(folder):
    root = folder([unicodedata.normalize("NFD", "Толстой_1.txt"), "Толстой_2.txt"])
    assert {author for author, _ in labels(root)} == {"Толстой"}


def test_stray_files_are_skipped_and_listed(folder, caplog):
    strays = [".DS_Store", "a/._1.txt", "README.md", "a/readme.txt", "LICENSE", "manifest.csv", "a/Thumbs.db"]
    strays += ["a/~$2.docx", "a/1.txt~", "a/cover.JPG", "a/old.doc"]
    hidden = {"a/blob": b"\x00\x01\x02\xff" * 9, "a/empty.txt": "", ".git/HEAD": "a", "__MACOSX/a/1.txt": "a"}
    page = {"b/page.html": "Text.", "b/page_files/frame.html": "Advertisement."}
    root = folder(dict.fromkeys([*strays, "a/1.txt"], "Text.") | hidden | page)
    assert labels(root) == [("a", "1.txt"), ("b", "page.html")]
    assert all(name in caplog.text for name in [*strays, "a/blob", ".git", "__MACOSX", "page_files"])
    warnings = [record.getMessage().rpartition(": ")[2] for record in caplog.records if record.levelname == "WARNING"]
    assert warnings == ["a/empty.txt", "a/old.doc"]
    assert find_files([root, root / "README.md"]) == [root / "a/1.txt", root / "b/page.html", root / "README.md"]


@pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")
def test_links_are_followed_but_not_in_circles(folder, caplog):
    root = folder(["corpus/a/1.txt", "elsewhere/2.txt"]) / "corpus"
    (root / "b").symlink_to(root.parent / "elsewhere")
    (root / "a/loop").symlink_to(root)
    (root / "a/gone.txt").symlink_to(root / "nothing")
    os.mkfifo(root / "a/pipe")
    assert labels(root) == [("a", "1.txt"), ("b", "2.txt")]
    assert all(name in caplog.text for name in ("a/loop", "a/gone.txt", "a/pipe"))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (["README.md"], "holds no texts"),
        (["one.txt", "two.txt"], "one.txt: its author is not given"),
        (["train/a/1.txt", "test/a/2.txt"], "parts of a corpus, not authors.*train"),
        (["one.csv", "two.csv"], "several tables"),
        (["a/" * 70 + "1.txt"], "nested deeper than the limit"),
    ],
)
def test_a_folder_that_is_no_corpus(folder, files, cause):
    with pytest.raises(InputError, match=cause):
        find_works(folder(files))


def test_a_pan_problem_gives_its_candidates_and_its_unknown_folder_the_answers(folder):
    info = {"unknown-folder": "unknown", "candidate-authors": [{"author-name": "c1"}, {"author-name": "c2"}]}
    truth = {"ground_truth": [{"unknown-text": "u1.txt", "true-author": "c2"}]}
    folder(["c1/k.txt", "c2/k.txt", "unknown/u1.txt", "unknown/unlabelled.txt"])
    root = folder({"problem-info.json": json.dumps(info), "ground-truth.json": json.dumps(truth)})
    assert labels(root) == [("c1", "k.txt"), ("c2", "k.txt")]
    assert labels(root / "unknown") == [("c2", "u1.txt")]
    for damaged in ("[1]", '{"candidate-authors": [1]}', "{", "[" * 100_000):
        with pytest.raises(InputError, match=r"problem-info\.json"):
            find_works(folder({"problem-info.json": damaged}))


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_table_as_a_spreadsheet_saves_it(folder, separator, encoding):
    rows = [["Texts, by author", "", ""], [], [" TEXT ", "№", "Author"], ["", "", ""]]
    rows += [[text, 1, f"{author} "] for author, text in ROWS] + [[]]
    root = folder({"corpus.csv": table(rows, separator).encode(encoding)})
    assert texts(root / "corpus.csv") == texts(root) == ROWS


def test_posts_in_a_table_lose_their_html(folder):
    rows = [("author", "text"), ("ann", "<p>One &amp; <b>two</b>.</p>"), ("bob", "If a < b, then b > a.")]
    corpus = folder({"posts.csv": table(rows)}) / "posts.csv"
    assert [text.strip() for _, text in texts(corpus)] == ["One & two.", "If a < b, then b > a."]


def test_a_text_given_for_a_path_gets_a_short_message():
    with pytest.raises(InputError, match="Give the path") as caught:
        find_files("A whole text. " * 1000)
    assert len(str(caught.value)) < 400


def test_json_lines(folder):
    lines = [json.dumps({"Автор": author, "Текст": text + "\u2028"}, ensure_ascii=False) for author, text in ROWS]
    root = folder({"corpus.jsonl": "\r\n\r\n".join(lines)})
    assert texts(root / "corpus.jsonl") == [(author, text + "\u2028") for author, text in ROWS]


def test_a_json_array(folder):
    root = folder({"corpus.json": json.dumps([{"author": author, "text": text} for author, text in ROWS], indent=1)})
    assert texts(root / "corpus.json") == ROWS


def test_a_novel_fits_in_a_cell_and_tabs_need_no_quoting(folder):
    novel = "word " * 100_000
    root = folder({"a.csv": table([["author", "text"], ["a", novel]]), "b.tsv": 'author\ttext\nb\t"Go," he said.\n'})
    assert texts(root / "a.csv") + texts(root / "b.tsv") == [("a", novel), ("b", '"Go," he said.')]


def test_rows_of_one_title_are_one_work_and_gaps_are_listed(folder, caplog):
    path = folder({"a.csv": "author,title,text\nAnn,T,One\nANN.,T,Two\nAnn,,Three\n,T,Four\nBob,T\n"}) / "a.csv"
    assert [(work.title, work.read()) for work in find_works(path)] == [("T", "One\n\nTwo"), ("line 4", "Three")]
    assert all(note in caplog.text for note in ("(no author given): line 5", "(no text): line 6", "“ANN.” is taken"))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "name,words\na,b", "no header with an author and a text column"),
        ("a.csv", "author,text,text\na,b,c", "two columns are named “text”"),
        ("a.csv", "author,text\na,One\nb,Yes, it is", "line 3: the row has more cells"),
        ("a.csv", "author,text,\nb,Yes, it is", "line 2: the row has more cells"),
        ("a.csv", 'author,text\na,"One\nb,Two', "line 2: a cell's quotes do not pair up"),
        ("a.csv", "author,text\n", "no row has both"),
        ("a.jsonl", '{"author": "a", "text": "b"}\n{"author"', "line 2: this is not valid JSON"),
        ("a.jsonl", '{"author": ["a", "b"], "text": "c"}', "line 1: .*neither a string nor a number"),
        ("a.jsonl", '{"name": "a"}', "no line has an author and a text"),
        ("a.jsonl", "1", "not a JSON object"),
        ("a.xlsx", "PK", "damaged"),
    ],
)
def test_a_bad_table_is_refused_with_the_line(folder, name, content, cause):
    with pytest.raises(InputError, match=cause):
        find_works(folder({name: content}) / name)


@given(st.lists(st.sampled_from([*',;\t"\r\n {}[]:', "author", "text", '"author"', '"text"', "я", "1", "\\ud800"])))
def test_any_table_gives_works_or_a_message(tmp_path_factory, pieces):
    for name, start in (("any.csv", "author,text\n"), ("any.jsonl", '{"author": "a", "text": "')):
        path = tmp_path_factory.getbasetemp() / name
        path.write_bytes((start + "".join(pieces)).encode())
        with suppress(InputError):
            assert all(work.author.encode() and work.read().encode() for work in find_works(path))


def labelled(corpus):
    return [(work.author, work.read()) for work in find_works(corpus)]


@pytest.mark.parametrize("top", ["", "corpus/"])
def test_a_zipped_corpus_reads_as_its_folder(tmp_path, top):
    members = {f"{top}Анна/1.txt": "Раз.", f"{top}анна/2.md": "*Два.*", f"{top}Bob/1.txt": "Three.", ".DS_Store": "1"}
    (tmp_path / "corpus.zip").write_bytes(zipped(members))
    assert labelled(tmp_path / "corpus.zip") == [("Bob", "Three."), ("Анна", "Раз."), ("Анна", "Два.")]


def test_names_in_an_archive_from_windows_are_russian(tmp_path):
    name = "Антон Чехов/Дама с собачкой.txt".encode("cp866")
    content = zipped({"x" * len(name): "Раз."}).replace(b"x" * len(name), name)
    (tmp_path / "corpus.zip").write_bytes(content)
    assert labelled(tmp_path / "corpus.zip") == [("Антон Чехов", "Раз.")]


def test_a_spreadsheet_is_a_table(tmp_path):
    def row(*cells):
        text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        number = '<table:table-cell office:value-type="float" office:value="{}"/>'
        written = "".join((text if isinstance(cell, str) else number).format(cell) for cell in cells)
        return f"<table:table-row>{written}</table:table-row>"

    rows = row("Мой корпус") + row("Текст", "Автор") + row("Раз.", "Анна") + row("Два.", 7)
    members = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f'<office:body><table:table table:name="Лист">{rows}</table:table></office:body>',
    }
    (tmp_path / "corpus.ods").write_bytes(zipped(members))
    assert labelled(tmp_path / "corpus.ods") == [("7", "Два."), ("Анна", "Раз.")]


def test_an_open_quote_in_a_tsv_takes_no_other_row(tmp_path):
    (tmp_path / "a.tsv").write_bytes(b'author\ttext\nAnn\t"Wait\nBob\tNo\nCid\tIt was 24"\n')
    assert labelled(tmp_path / "a.tsv") == [("Ann", '"Wait'), ("Bob", "No"), ("Cid", 'It was 24"')]


@pytest.mark.parametrize(
    ("names", "doubtful"),
    [("Anna_Orlova_post Anna_Belova_post", True), ("Austen_Mansfield_Park Austen_Northanger_Abbey", False)],
)
def test_a_doubtful_split_of_author_and_title_is_reported(tmp_path, caplog, names, doubtful):
    for name in names.split():
        (tmp_path / f"{name}.txt").write_bytes(b"Text.")
    find_works(tmp_path)
    assert ("several people" in caplog.text) is doubtful
