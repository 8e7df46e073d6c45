"""The writer's other texts, held in memory."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from stylo_tf.corpus.personal import personal_files, works_of
from stylo_tf.errors import InputError
from stylo_tf.text.formats.messages import Export, Message, choose_persons

_MOST_SENDERS = 50


@dataclass(frozen=True)
class Sender:
    person: str
    name: str
    messages: int
    is_writer: bool


@dataclass
class OtherTexts:
    """`sources` has the files inside each thing that the writer added. `chosen` are the senders who are the writer."""

    sources: dict[str, list[tuple[Path, Export | str]]] = field(default_factory=dict)
    chosen: set[str] | None = None

    def add(self, path: Path, data: bytes | None = None) -> None:
        """Without `data`, the path is read from the disk."""
        files = personal_files(path, data)
        if not files:
            raise InputError(path, "it holds no texts", "Give texts, mail or an exported chat")
        if files in self.sources.values():
            return
        # Every Telegram export is called result.json.
        names = (f"{path.name} ({number})" if number > 1 else path.name for number in range(1, len(self.sources) + 2))
        self.sources[next(name for name in names if name not in self.sources)] = files

    @property
    def messages(self) -> list[Message]:
        exports = (held for files in self.sources.values() for _, held in files if isinstance(held, Export))
        return [message for export in exports for message in export.messages if message.text]

    @property
    def persons(self) -> set[str]:
        """Nobody, where several people wrote and the writer has yet to say which they are."""
        if self.chosen is None:
            with suppress(InputError):
                return choose_persons(self.messages, None, "")
        return self.chosen or set()

    @property
    def senders(self) -> list[Sender]:
        messages, persons = self.messages, self.persons
        names = {message.person: message.sender_and_address for message in messages}
        return [
            Sender(person=person, name=names[person], messages=count, is_writer=person in persons)
            for person, count in Counter(message.person for message in messages).most_common(_MOST_SENDERS)
        ]

    def texts(self) -> dict[str, str]:
        texts, persons = {}, self.persons
        for name, files in self.sources.items():
            for number, (path, held) in enumerate(files, start=1):
                if isinstance(held, Export):
                    found = [(work.title, work.read()) for work in works_of(held, persons, path, path)]
                else:
                    found = [(path.name, held)]
                for title, text in found:
                    label = name if len(files) == len(found) == 1 else f"{name}: {title}"
                    texts[f"{label} ({number})" if label in texts else label] = text
        return texts
