"""Progress bars and notices, on standard error."""

import logging
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
_DELAY_SECONDS = 2

# The command line prints this logger's records and turns bars on; a library caller gets warnings only.
notices = logging.getLogger("stylo_tf")


def progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    """Shows a bar once the loop has run for two seconds, if `notices` is at the INFO level."""
    return tqdm(
        items,
        desc=label,
        total=total,
        delay=_DELAY_SECONDS,
        mininterval=1,
        leave=False,
        disable=total == 1 or not notices.isEnabledFor(logging.INFO),
    )
