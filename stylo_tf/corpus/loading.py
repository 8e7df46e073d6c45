"""Reads a corpus, or a masked file, into documents: one work at a time, each checked for its language."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from stylo_tf.corpus.documents import Document
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.function_words import WordList, derive_function_words, read_word_list
from stylo_tf.corpus.masked import MaskedWork, is_masked_file, masked_front_end, read_masked, write_masked
from stylo_tf.corpus.parallel import map_on_cores, usable_cores
from stylo_tf.corpus.sampling import evenly
from stylo_tf.corpus.spill import Spill
from stylo_tf.corpus.works import Work, find_files, find_works
from stylo_tf.errors import InputError
from stylo_tf.ledger import each_readable
from stylo_tf.outputs import require_replaceable
from stylo_tf.progress import notices, progress
from stylo_tf.text.language import LANGUAGE_NAMES, detect_language, require_language
from stylo_tf.text.morphology import Morphology
from stylo_tf.text.tokens import Tokens, tokenize

_WORKS_TO_JUDGE_BY, _WORKS_TO_DERIVE_FROM = 9, 60
_BYTES_WORTH_A_WORKER = 3 * 2**20
MIXED_CURE = "Keep one language in a corpus: remove this file"


@dataclass(frozen=True)
class Source:
    """Where a text came from. `name` finds it again; `sha256` is that of its file."""

    author: str
    title: str
    name: str
    sha256: str
    words: int


@dataclass(frozen=True, eq=False)
class Entry:
    """`tokens` leads back to the text as it was written. A masked file has none."""

    source: Source
    document: Document
    tokens: Tokens | None = None


@dataclass(frozen=True, eq=False)
class Corpus:
    name: str
    front_end: FrontEnd
    sources: list[Source]
    documents: list[Document]

    @property
    def authors(self) -> list[str]:
        return sorted({source.author for source in self.sources})

    @property
    def labels(self) -> NDArray[np.intp]:
        """For each work, an index into `authors`."""
        index = {author: number for number, author in enumerate(self.authors)}
        return np.array([index[source.author] for source in self.sources], np.intp)


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def unlabelled_works(paths: str | Path | Iterable[str | Path]) -> list[Work]:
    return [Work("", path.name, str(path), path) for path in find_files(paths)]


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()


def require_front_end_language(text: str, name: str, front_end: FrontEnd, cure: str) -> None:
    if front_end.language != "other" and any(map(str.isalpha, text)):
        require_language(text, front_end.language, name, cure)


def read_text(text: str, name: str, front_end: FrontEnd, cure: str) -> Entry:
    """`cure` is the advice for a text in another language than the front end's."""
    require_front_end_language(text, name, front_end, cure)
    tokens = tokenize(text)
    document = front_end.read(tokens)
    return Entry(Source("", name, name, text_digest(text), document.word_count), document, tokens)


def _masked_entries(path: Path, front_end: FrontEnd) -> Iterator[Entry]:
    found, digest = masked_front_end(path), file_digest(path)
    if found.language != front_end.language:
        cause = f"the texts are {LANGUAGE_NAMES[found.language]}, and the model's are not"
        raise InputError(path, cause, "Use a model that was trained on their language")
    if not front_end.masked:
        raise InputError(path, "the texts are masked, and the model is not topic-blind", "Train it with --topic_blind")
    if found.analyser_name != front_end.analyser_name:
        cause = f"the texts were tagged by {found.analyser_name}, and the model's by {front_end.analyser_name}"
        raise InputError(path, cause, f"Prepare them with --analyser={front_end.analyser_name}")
    for work in read_masked(path):
        name = f"{path}#{'/'.join(filter(None, (work.author, work.title)))}"
        yield Entry(Source(work.author, work.title, name, digest, work.document.word_count), work.document)


def _read_work(front_end: FrontEnd, cure: str, spans: bool, work: Work) -> Entry | InputError | None:
    """None for a masked file. The hash is the text's. An error is returned, so that the other works are still read."""
    if work.text is None and is_masked_file(work.path):
        return None
    try:
        entry = read_text(work.read(), work.source, front_end, cure)
    except InputError as error:
        return error
    return entry if spans else replace(entry, tokens=None)


def _cores_for(works: Sequence[Work], front_end: FrontEnd) -> int:
    # A worker has neither this process's pipes nor a caller's own analyser.
    if not isinstance(front_end.analyser, str | None) or not all(work.path.is_file() for work in works):
        return 1
    size = sum(work.path.stat().st_size if work.text is None else len(work.text) for work in works)
    return min(usable_cores(), len(works), size // _BYTES_WORTH_A_WORKER)


def read_works(works: Sequence[Work], front_end: FrontEnd, cure: str, spans: bool = False) -> Iterator[Entry]:
    """A work whose file is a masked corpus gives all the works in that. Large corpora are read on several cores.

    Entries have `tokens` only with `spans`, since those are most of what a worker would send back.
    """
    hashes: dict[Path, str] = {}
    read = partial(_read_work, front_end, cure, spans)
    with closing(map_on_cores(read, works, _cores_for(works, front_end))) as entries:

        def next_entry(_: Work) -> Entry | None:
            if isinstance(entry := next(entries), InputError):
                raise entry
            return entry

        for work, entry in each_readable(progress(works, "Reading"), next_entry):
            if entry is None:
                yield from _masked_entries(work.path, front_end)
                continue
            if work.path not in hashes:
                # A pipe can be read only once.
                hashes[work.path] = file_digest(work.path) if work.path.is_file() else entry.source.sha256
            source = replace(entry.source, author=work.author, title=work.title, sha256=hashes[work.path])
            yield replace(entry, source=source)


def corpus_works(corpus: str | Path) -> list[Work]:
    """`find_works`, with a masked file as the one work that `read_works` unpacks."""
    return [Work("", "", str(corpus), Path(corpus))] if is_masked_file(corpus) else find_works(corpus)


def choose_front_end(
    works: Sequence[Work],
    *,
    language: str | None,
    analyser: str | Morphology | None,
    tagged: bool,
    masked: bool,
    function_words: WordList | None = None,
) -> FrontEnd:
    """For most of the works' language, unless one is given. With `tagged`, it tags where it can.

    `function_words` imply `masked`. Where neither they nor the language give a list, it is derived from the works.
    """
    kept = () if function_words is None else read_word_list(function_words)
    masked = masked or bool(kept)
    if is_masked_file(works[0].path):
        if kept:
            raise InputError(works[0].path, "the texts are masked already", "Leave the function words out")
        found = masked_front_end(works[0].path)
        return replace(found, language=language or found.language, analyser=analyser or found.analyser)
    if language is None:
        sample = works[:: max(len(works) // _WORKS_TO_JUDGE_BY, 1)]
        languages = Counter(detect_language(text) for _, text in each_readable(sample, Work.read))
        language = languages.most_common(1)[0][0]
    if language not in LANGUAGE_NAMES:
        raise InputError(language, "no such language setting", f"Choose one of: {', '.join(LANGUAGE_NAMES)}")
    if language == "other" and masked and not kept:
        kept = derive_function_words(works[at].read() for at in evenly(len(works), _WORKS_TO_DERIVE_FROM))
        if not kept:
            raise InputError(works[0].source, "the texts have no words", "Give texts with words in them")
        notices.info("Taken for function words: %s, and the like (%d in all).", ", ".join(kept[:12]), len(kept))
    return FrontEnd(language, analyser, (tagged or masked) and language != "other", masked, kept)


def load_corpus(name: str | Path, works: Sequence[Work], front_end: FrontEnd, cure: str = MIXED_CURE) -> Corpus:
    spill, sources, documents = Spill(), [], []
    for entry in read_works(works, front_end, cure):
        if not entry.source.words:
            raise InputError(entry.source.name, "the text has no words", "Remove it")
        sources.append(entry.source)
        documents.append(spill.keep(entry.document))
    if not sources:
        raise InputError(name, "it holds no texts", "Give a corpus with texts in it")
    return Corpus(str(name), front_end, sources, documents)


def prepare(
    corpus: str | Path,
    output: str | Path,
    *,
    analyser: str | Morphology | None = None,
    unlabelled: bool = False,
    overwrite: bool = False,
) -> list[Source]:
    """Writes a masked corpus, and returns its works. `unlabelled` takes a file or folder of questioned texts."""
    require_replaceable(output, overwrite=overwrite, ours=is_masked_file)
    works = unlabelled_works([corpus]) if unlabelled else corpus_works(corpus)
    front_end = choose_front_end(works, language=None, analyser=analyser, tagged=True, masked=True)
    if not front_end.tagged:
        cause = "a masked corpus holds tags, and only English and Russian can be tagged"
        raise InputError(corpus, cause, "Use --topic_blind on the texts themselves")
    sources: list[Source] = []

    def masked_works() -> Iterator[MaskedWork]:
        for entry in read_works(works, front_end, MIXED_CURE):
            sources.append(entry.source)
            yield MaskedWork(entry.source.author, entry.source.title, entry.document)

    write_masked(output, front_end, masked_works())
    return sources
