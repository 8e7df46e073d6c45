"""What the readers refuse. War and Peace in Russian is 6 MB of UTF-8."""

from pathlib import Path

from stylo_tf.atomic import require_local
from stylo_tf.errors import InputError

MB = 2**20
MAX_TEXT_BYTES = 64 * MB
MAX_MARKDOWN_BYTES = 16 * MB
# These hold pictures, or a whole corpus.
MAX_CONTAINER_BYTES = 256 * MB
MAX_TABLE_BYTES = MAX_ZIP_BYTES = 512 * MB
MAX_MARKDOWN_NESTING = 100
MAX_HTML_NESTING = 25_000
MAX_PDF_PAGES = 10_000
MAX_PDF_MEMORY = 1024 * MB
MAX_PDF_SECONDS = 120


def too_large(source: object, what: str, limit: int) -> InputError:
    return InputError(source, f"{what} is larger than the limit of {limit // MB} MB", "Split it into smaller files")


def read_bytes(path: Path, limit: int) -> bytes:
    """The content of a file or a pipe, unless it is longer than `limit`."""
    require_local(path)
    if path.is_dir():
        raise InputError(path, "this is a folder", "Give a file")
    try:
        with path.open("rb") as stream:
            size = path.stat().st_size
            data = b"" if size > limit else stream.read(size or limit + 1)
    except FileNotFoundError as error:
        raise InputError(path, "no such file", "Check the path") from error
    except OSError as error:
        raise InputError(path, f"cannot be read ({error.strerror})", "Give a readable file") from error
    if max(size, len(data)) > limit:
        raise too_large(path, "the file", limit)
    return data
