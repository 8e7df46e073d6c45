"""How every stored format says that a file is damaged, or too new."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import BadZipFile

from stylo_tf.errors import InputError

_DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    RuntimeError,
    BadZipFile,
    zlib.error,
)


@contextmanager
def explaining_damage(source: object, what: str, cure: str) -> Iterator[None]:
    """Put the reading and the taking apart of a file inside this block. `what` is a noun, such as "checkpoint"."""
    try:
        yield
    except InputError:
        raise
    except PermissionError as error:
        raise InputError(source, f"cannot be read ({error.strerror})", "Check its permissions") from error
    except _DAMAGE as error:
        raise InputError(source, f"this {what} is damaged", cure) from error


def require_known_version(source: object, what: str, version: int, newest: int) -> None:
    if version > newest:
        raise InputError(source, f"this {what} is from a newer stylo-tf", "Upgrade stylo-tf")
