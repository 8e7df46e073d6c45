"""Messages from mail and chats, and the choice of one person's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from stylo_tf.errors import InputError

_SENDERS_LISTED = 10


@dataclass(frozen=True)
class Message:
    """`text` is what the sender wrote; `quotes` says that more was cut. `address` is a mail address or an account."""

    sender: str
    text: str
    address: str = ""
    quotes: bool = False
    by_exporter: bool = False

    @property
    def person(self) -> str:
        """The same under any of a sender's names."""
        return (self.address or self.sender).casefold()

    @property
    def sender_and_address(self) -> str:
        return f"{self.sender} <{self.address}>".removesuffix(" <>").strip()


@dataclass(frozen=True)
class Export:
    """`kind` names the format in messages. Each letter is a text, where a chat's messages are too short to be."""

    kind: str
    messages: list[Message]
    are_letters: bool = False


def list_senders(messages: Sequence[Message]) -> str:
    counts = Counter(message.person for message in messages)
    names = {message.person: message.sender_and_address for message in messages}
    listed = ", ".join(f"{names[person]} ({count:,})" for person, count in counts.most_common(_SENDERS_LISTED))
    return listed + (f" and {len(counts) - _SENDERS_LISTED:,} more" if len(counts) > _SENDERS_LISTED else "")


def _plain(name: str) -> str:
    return " ".join(name.casefold().replace("ё", "е").split())


def choose_persons(messages: Sequence[Message], sender: str | None, source: object) -> set[str]:
    """Each `person` that is the sender, who is named in full or by a word that is nobody else's."""
    if sender is None:
        chosen = {message.person for message in messages if message.by_exporter}
        chosen = chosen or {message.person for message in messages}
        if len(chosen) > 1:
            cause = f"it holds messages by several people: {list_senders(messages)}"
            raise InputError(source, cause, "Name yours with --sender")
        return chosen
    wanted = _plain(sender)
    named = {(_plain(message.sender), message.address.casefold(), message.person) for message in messages}
    chosen = {person for name, address, person in named if wanted in (name, address, f"{name} <{address}>")}
    if not chosen and len(partly := {person for name, _, person in named if wanted in name.split()}) == 1:
        return partly
    if not chosen:
        cause = f"“{sender}” is not one of its senders: {list_senders(messages)}"
        raise InputError(source, cause, "Give --sender one of these names or addresses")
    # Two mailboxes may have one owner, but two accounts with one name in a chat are seldom one person.
    if len(chosen) > 1 and not all("@" in person for person in chosen):
        namesakes = list_senders([message for message in messages if message.person in chosen])
        raise InputError(source, f"several senders have that name: {namesakes}", "Give --sender what stands in <…>")
    return chosen
