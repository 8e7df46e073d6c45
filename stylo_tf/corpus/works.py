"""Finds the works of a corpus, and their authors. Of the layouts, only a table is read at once."""

import errno
import re
import textwrap
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from stylo_tf.atomic import require_local
from stylo_tf.corpus import pan
from stylo_tf.corpus.listing import Skipped, texts_in_zip, texts_under
from stylo_tf.corpus.tables import Row, read_rows
from stylo_tf.errors import InputError
from stylo_tf.ledger import each_readable
from stylo_tf.progress import notices
from stylo_tf.text.reading import TABLE_SUFFIXES, clean_prose, prose_in, read_prose

_SPLIT_NAMES = frozenset(["train", "training", "test", "dev", "val", "validation", "known", "unknown", "disputed"])
_HTML_TAG = re.compile(r"</(?:p|div|span|a|b|i|u|em|strong|li|blockquote|h[1-6])>|<br ?/?>", re.IGNORECASE)
_NO_AUTHOR = "no author given"
_LAYOUTS = "Give a folder of <author>/<work> or <author>_<work> files, a ZIP of one, or a CSV, XLSX or JSON Lines table"


@dataclass(frozen=True)
class Work:
    """One text by one author. `source` names it in messages; `path` is the file that holds it.

    `text` is set where the file is a table or an archive, and holds other works too.
    """

    author: str
    title: str
    source: str
    path: Path
    text: str | None = field(default=None, repr=False)

    def read(self) -> str:
        return read_prose(self.path) if self.text is None else clean_prose(self.text)


def existing_path(path: str | Path) -> Path:
    require_local(path)
    try:
        exists = Path(path).exists()
    except OSError as error:
        # Such as a whole text, given in place of its file's name.
        shown = textwrap.shorten(str(path), 200) if error.errno == errno.ENAMETOOLONG else path
        raise InputError(shown, f"cannot be read ({error.strerror})", "Give the path of a file or folder") from error
    if not exists:
        raise InputError(path, "no such file or folder", "Check the path")
    return Path(path)


def _no_texts(folder: Path) -> InputError:
    return InputError(folder, "the folder holds no texts", "Put the texts in it")


def find_files(paths: str | Path | Iterable[str | Path]) -> list[Path]:
    """The files named, and every text under the folders named, in a stable order. Stray files get a notice."""
    files: list[Path] = []
    for path in map(existing_path, [paths] if isinstance(paths, str | Path) else paths):
        skipped = Skipped(path)
        found = texts_under(path, skipped) if path.is_dir() else [path]
        skipped.report()
        if not found:
            raise _no_texts(path)
        files += found
    return files


def _label(name: str) -> str:
    """The same on macOS, which decomposes letters in file names, and printable whatever bytes the name has."""
    printable = name.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")
    return " ".join(unicodedata.normalize("NFC", printable).split())


def _file_work(author: str, title: str, path: Path) -> Work:
    return Work(_label(author), _label(title), str(path), path)


def _prose(row: Row, table: Path) -> str:
    """Posts that were exported from a site or a forum keep their HTML."""
    if not _HTML_TAG.search(row.text):
        return row.text
    from stylo_tf.text.formats.pages import page_text

    return page_text(row.text, f"{table}, {row.place}").text


def _one_spelling(authors: Iterable[str], corpus: Path) -> dict[str, str]:
    """Names that differ only in case are one author's, and the first spelling stands."""
    spellings: dict[str, str] = {}
    chosen = {
        written: spellings.setdefault(unicodedata.normalize("NFKC", written).casefold().rstrip("."), written)
        for written in dict.fromkeys(authors)
    }
    for written, author in chosen.items():
        if author != written:
            notices.warning("%s: “%s” is taken for “%s”.", corpus, written, author)
    return chosen


def _table_works(table: Path) -> list[Work]:
    """Rows with the same author and title are one work, so that no split can part them."""
    skipped = Skipped(table)
    rows = read_rows(table)
    authors = _one_spelling((_label(row.author) for row in rows), table)
    works: defaultdict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in rows:
        if not (written := _label(row.author)) or not row.text.strip():
            skipped.add(row.place, "no text" if written else _NO_AUTHOR)
            continue
        works[authors[written], _label(row.title) or row.place].append(row)
    skipped.report()
    if not works:
        raise InputError(table, "no row has both an author and a text", "Fill in the table")
    return [
        Work(author, title, f"{table}, {rows[0].place}", table, "\n\n".join(_prose(row, table) for row in rows))
        for (author, title), rows in works.items()
    ]


def _warn_of_doubtful_splits(works: list[Work]) -> None:
    """`Anna_Orlova_1` and `Anna_Belova_1` are likelier two authors than two titles."""
    by_author: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for work in works:
        second, _, rest = work.title.partition("_")
        if rest and second.isalpha():
            by_author[work.author].append((second, rest))
    for author, names in by_author.items():
        seconds, rests = (Counter(column) for column in zip(*names, strict=True))
        doubtful = sorted({second for second, rest in names if seconds[second] > 1 or rests[rest] > 1})
        if len(doubtful) > 1:
            notices.warning(
                "%s: %s are all taken for the author “%s”, whose name ends at the first _. "
                "If they are several people, give each a folder.",
                works[0].path.parent,
                " and ".join(f"{author}_{second}_…" for second in doubtful[:3]),
                author,
            )


def _named_works(files: list[Path], folder_authors: set[str], skipped: Skipped) -> list[Work]:
    """The works among files named `<author>_<work>`."""
    works = []
    for path in files:
        author, _, title = path.stem.partition("_")
        works.append(_file_work(author, title.lstrip("-_ "), path))
    counts = Counter(work.author for work in works)
    kept = []
    for work in works:
        # Beside authors' folders, a lone "file_list.txt" is no new author.
        plausible = len(folder_authors) < 2 or work.author in folder_authors or counts[work.author] > 1
        if work.author and work.title and plausible:
            kept.append(work)
        else:
            skipped.add(work.path, f"{_NO_AUTHOR}; move them to <author>/")
    _warn_of_doubtful_splits(kept)
    return kept


def _folder_works(root: Path, files: list[Path], skipped: Skipped) -> list[Work]:
    if (truth := pan.true_authors(root)) is not None:
        for path in files:
            if path.name not in truth:
                skipped.add(path, _NO_AUTHOR)
        return [_file_work(truth[path.name], path.name, path) for path in files if path.name in truth]

    located = [(path.relative_to(root).parts, path) for path in files]
    works = [_file_work(parts[0], "/".join(parts[1:]), path) for parts, path in located if len(parts) > 1]
    authors = {work.author for work in works}
    if (candidates := pan.candidates(root)) is not None:
        named = set(map(_label, candidates))
        if missing := named - authors:
            raise InputError(root, f"the candidate {min(missing)} has no texts", "Restore that candidate's folder")
        for other in sorted(authors - named):
            notices.info("%s: this is a PAN problem, so %s/ is not taken for an author.", root, other)
        return [work for work in works if work.author in named]
    if len(parts_of_split := sorted(author for author in authors if author.lower() in _SPLIT_NAMES)) > 1:
        cause = f"its folders {' and '.join(parts_of_split)} are parts of a corpus, not authors"
        raise InputError(root, cause, f"Give one of them, such as {root / parts_of_split[-1]}")
    return works + _named_works([path for parts, path in located if len(parts) == 1], authors, skipped)


def _works_under(root: Path) -> list[Work]:
    skipped = Skipped(root)
    files = texts_under(root, skipped)
    tables = [path for path in root.iterdir() if path.suffix.lower() in TABLE_SUFFIXES and path.name[0] != "."]
    if not files and len(tables) == 1:
        return _table_works(tables[0])
    if not files and tables:
        raise InputError(root, "the folder holds several tables and no texts", f"Give one table, such as {min(tables)}")
    return _labelled_works(root, files, skipped)


def _zipped_works(archive: Path) -> list[Work]:
    skipped = Skipped(archive)
    contents, root = texts_in_zip(archive, skipped), archive
    # Zipping a corpus's folder puts that folder at the top.
    located = [path.relative_to(archive).parts for path in contents]
    if len({parts[0] for parts in located}) == 1 and all(len(parts) > 2 or "_" in parts[-1] for parts in located):
        root = archive / located[0][0] if len(located[0]) > 1 else archive
    works = _labelled_works(root, list(contents), skipped)
    texts = each_readable(works, lambda work: prose_in(contents.pop(work.path), work.path))
    return [replace(work, path=archive, text=text) for work, text in texts]


def _labelled_works(root: Path, files: list[Path], skipped: Skipped) -> list[Work]:
    works = _folder_works(root, files, skipped)
    if files and not works:
        raise InputError(files[0], "its author is not given", "Move it to <author>/, or name it <author>_<work>")
    skipped.report()
    if not works:
        raise _no_texts(root)
    authors = _one_spelling((work.author for work in works), root)
    return [replace(work, author=authors[work.author]) for work in works]


def find_works(corpus: str | Path) -> list[Work]:
    """The works of a corpus, by author. What is skipped is listed in a notice.

    A corpus is a folder of `<author>/<work>` or `<author>_<work>` files, a PAN problem (the candidates' texts) or its
    `unknown` folder (labelled by the ground truth), a ZIP of such a folder, or a table.
    """
    root = existing_path(corpus)
    if root.is_dir():
        works = _works_under(root)
    elif root.suffix.lower() == ".zip":
        works = _zipped_works(root)
    elif root.suffix.lower() in (*TABLE_SUFFIXES, ".txt", ".tab", ".json", ".mbox"):
        works = _table_works(root)
    else:
        raise InputError(root, "this file is not a corpus", _LAYOUTS)
    return sorted(works, key=lambda work: work.author)
