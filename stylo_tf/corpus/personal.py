"""One person's texts, from whatever they have: documents, folders, an archive, mail and exported chats."""

from collections.abc import Callable, Iterator
from pathlib import Path

from stylo_tf.corpus.listing import Skipped, texts_in_zip, texts_under
from stylo_tf.corpus.works import Work, existing_path
from stylo_tf.errors import InputError
from stylo_tf.ledger import each_readable
from stylo_tf.text.formats.messages import Export, choose_persons
from stylo_tf.text.reading import export_in, prose_in, read_bytes

_TELEGRAM_JSON = "result.json"
# Beside the messages, Telegram saves pages of its own, and whatever anybody attached.
_TELEGRAM_MARKS = (_TELEGRAM_JSON, "messages.html", "export_results.html")
_TELEGRAM_EXTRAS = ("files", "lists", "contacts", "export_results.html")


def _files(root: Path, data: bytes | None) -> tuple[list[Path], Callable[[Path], bytes]]:
    """The files that may hold texts, and how to get the content of one."""
    skipped = Skipped(root)
    content_of: Callable[[Path], bytes] = read_bytes if data is None else lambda _: data
    if data is None and root.is_dir():
        files = texts_under(root, skipped, also=[_TELEGRAM_JSON])
    elif root.suffix.lower() == ".zip" and not root.name.lower().endswith(".fb2.zip"):
        contents = texts_in_zip(root, skipped, also=[_TELEGRAM_JSON], data=data)
        files, content_of = list(contents), contents.__getitem__
    else:
        files = [root]
    skipped.report()
    exports = {path.parent for path in files if path.name in _TELEGRAM_MARKS}

    def is_extra(path: Path) -> bool:
        return any(part.name in _TELEGRAM_EXTRAS and exports & set(part.parents) for part in (path, *path.parents))

    return [path for path in files if not is_extra(path)], content_of


def works_of(export: Export, persons: set[str], path: Path, root: Path) -> Iterator[Work]:
    texts = [message.text for message in export.messages if message.text and message.person in persons]
    if not export.are_letters:
        texts = ["\n\n".join(texts)] if texts else []
    for number, text in enumerate(texts, start=1):
        place = f", letter {number}" if len(texts) > 1 else ""
        yield Work(author="", title=path.name + place, source=f"{path}{place}", path=root, text=text)


def personal_files(root: Path, data: bytes | None = None) -> list[tuple[Path, Export | str]]:
    """Each file's messages or prose. With `data`, that is the content of `root`, and the disk is not touched."""
    files, content_of = _files(root, data)

    def read(file: Path) -> Export | str:
        content = content_of(file)
        return export_in(content, file) or prose_in(content, file)

    return list(each_readable(files, read))


def personal_works(path: str | Path, sender: str | None = None) -> list[Work]:
    """The texts in a file, a folder or a ZIP. Of mail and chats, only one sender's own words: a work for each letter,
    and for each file of a chat.

    `sender` is a name or an address. It is needed where several people wrote, unless the export says whose it is.
    """
    root = existing_path(path)
    found = personal_files(root)
    written = [message for _, held in found if isinstance(held, Export) for message in held.messages if message.text]
    persons = choose_persons(written, sender, root) if written else set()
    works: list[Work] = []
    for file, held in found:
        holder = file if root.is_dir() else root
        if isinstance(held, Export):
            works += works_of(held, persons, file, holder)
        else:
            works.append(Work(author="", title=file.name, source=str(file), path=holder, text=held))
    if not works:
        raise InputError(root, "it holds no texts", "Give texts, mail or an exported chat")
    return works
