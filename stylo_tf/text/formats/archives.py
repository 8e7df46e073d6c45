"""ZIP archives, read in memory and within a limit. Nothing is unpacked to disk."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from stylo_tf.errors import InputError
from stylo_tf.text.formats import limits
from stylo_tf.text.formats.charsets import decode

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError, expat.ExpatError)
_HAS_UTF8_NAME = 0x800


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _refuse_doctype(*_: object) -> None:
    raise ValueError("a document's parts have no DTD")


class Archive:
    """Reads members within one budget of unpacked bytes for them all."""

    def __init__(self, data: bytes, source: object, limit: int | None = None) -> None:
        self.source = source
        self._limit = self._budget = limit or limits.MAX_TEXT_BYTES
        with self.explaining_damage():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        members = self._zip.infolist()
        # Windows and many makers of EPUB do not say how names are encoded, and `zipfile` then takes CP437.
        unmarked = [
            member for member in members if not (member.flag_bits & _HAS_UTF8_NAME or member.filename.isascii())
        ]
        raw_names = "\n".join(member.filename for member in unmarked).encode("cp437", "replace")
        names = dict(zip(unmarked, decode(raw_names, source).split("\n") if unmarked else [], strict=False))
        self.members = {names.get(member, member.filename).replace("\\", "/"): member for member in members}

    def damaged(self, how: str) -> InputError:
        return InputError(self.source, f"the file is damaged ({how})", "Get a sound copy, or save it as plain text")

    @contextmanager
    def explaining_damage(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except _DAMAGE as error:
            raise self.damaged("it cannot be unpacked, or needs a password") from error

    def reserve(self, wanted: Iterable[str]) -> None:
        """Refuses before any of these members is unpacked, if they are too large together."""
        if sum(self.members[name].file_size for name in wanted if name in self.members) > self._budget:
            raise limits.too_large(self.source, "its unpacked text", self._limit)

    def read(self, name: str) -> bytes:
        if name not in self.members:
            raise self.damaged(f"it lacks {name[:80]}")
        member = self.members[name]
        # `zipfile` bounds its memory for these two methods only, and documents allow no other.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self.damaged("it is packed in an unusual way")
        self.reserve([name])
        self._budget -= member.file_size
        with self.explaining_damage(), self._zip.open(member) as stream:
            return stream.read(member.file_size)

    def text(self, name: str) -> str:
        data = self.read(name)
        return decode(data, f"{self.source} ({name})") if data.strip() else ""

    def tree(self, name: str, required: bool = True) -> Element:
        """A member that is XML, with no namespaces in its names. One that is missing and not required is empty."""
        if not required and name not in self.members:
            return Element("")
        builder, parser = TreeBuilder(), expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.StartElementHandler = lambda tag, attributes: builder.start(
            _local(tag), {_local(key): value for key, value in attributes.items()}
        )
        parser.EndElementHandler = lambda tag: builder.end(_local(tag))
        parser.CharacterDataHandler = builder.data
        with self.explaining_damage():
            parser.Parse(self.read(name), True)
        return builder.close()
