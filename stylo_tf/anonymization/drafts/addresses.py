"""Where a text may be sent. Nothing here connects or looks a name up."""

import re
from ipaddress import IPv6Address, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from stylo_tf.errors import InputError

LEAVE_FLAG = "--send_text_off_machine"

_EXAMPLE = "Give one such as http://127.0.0.1:11434/v1 (Ollama) or http://127.0.0.1:8080/v1 (llama.cpp)"
_CLOUD_MODEL = re.compile(r"[-:]cloud(?::[\w.-]*)?\s*$", re.IGNORECASE)


class Address(NamedTuple):
    secure: bool
    host: str
    port: int
    path: str


def is_loopback(host: str) -> bool:
    """Any other name or spelling of a number could resolve to anywhere."""
    try:
        number = ip_address(host)
    except ValueError:
        return host == "localhost"
    return ((isinstance(number, IPv6Address) and number.ipv4_mapped) or number).is_loopback


def is_cloud_model(name: str) -> bool:
    """Ollama serves these from a local address, and runs them on its own machines."""
    return bool(_CLOUD_MODEL.search(name))


def parse_address(url: str, *, send_text_off_machine: bool = False) -> Address:
    if "@" in url:
        raise InputError("--llm", "the address holds a user name or a password", _EXAMPLE)
    try:
        parts = urlsplit(url)
        secure = parts.scheme == "https"
        port = parts.port if parts.port is not None else 443 if secure else 80
    except ValueError as error:
        raise InputError(url, "this is not a server's address", _EXAMPLE) from error
    if parts.scheme not in ("http", "https") or not parts.hostname or not re.fullmatch(r"[!-~]+", url) or "\\" in url:
        raise InputError(url, "this is not a server's address", _EXAMPLE)
    if parts.query or parts.fragment:
        raise InputError(url, "the address has more than a server and a path", _EXAMPLE)
    if not (is_loopback(parts.hostname) or send_text_off_machine):
        cure = f"Use a server at 127.0.0.1 or localhost or, if you trust that one, add {LEAVE_FLAG}"
        raise InputError(url, "this is not a loopback address, so the text would leave this machine", cure)
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return Address(secure=secure, host=parts.hostname, port=port, path=path or "/v1")
