"""Words to subword ids and back."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

import sentencepiece

SHIPPED = Path(__file__).parents[2] / "data" / "rewriter"
VOCABULARY_FILE = "sentencepiece.model"

# What `stylo_tf.briefs` makes of a text. Version 1 has plain and loose briefs; version 2 adds compressed ones.
BRIEF_VERSION = 2

END, NO_STYLE = 1, 3
MAX_STYLES = 99
MASK = "<mask>"
PLACEHOLDERS = tuple(f"<{number}>" for number in range(1, 7))
# One of these opens a compressed brief.
KIND_MARKS = {"lemmas": "<lemmas>", "hinted": "<hinted>", "keywords": "<keywords>"}
_REMEMBERED_WORDS = 200_000


class Vocabulary:
    """SentencePiece with byte fallback, so that any word has a spelling. `styles` are the authors with an id.

    The mask, the placeholders and the marks borrow the pieces of control characters, which no token contains.
    """

    def __init__(self, model: bytes, styles: Sequence[str] = ()) -> None:
        self.model = model
        self.styles = tuple(styles)
        self._pieces = sentencepiece.SentencePieceProcessor(model_proto=model)
        specials = [*enumerate((MASK, *PLACEHOLDERS), start=1), *enumerate(KIND_MARKS.values(), start=14)]
        self.special_ids = {word: self._pieces.piece_to_id(f"<0x{byte:02X}>") for byte, word in specials}
        self._special_words = {piece: word for word, piece in self.special_ids.items()}
        self._spellings: dict[str, tuple[int, ...]] = {}

    @classmethod
    def shipped(cls) -> "Vocabulary":
        """The shipped model's pieces, with no styles yet."""
        return cls((SHIPPED / VOCABULARY_FILE).read_bytes())

    def __len__(self) -> int:
        return self._pieces.get_piece_size()

    def with_styles(self, authors: Iterable[str]) -> "Vocabulary":
        """Gives new authors the free style ids, in sorted order, and then those of styles that `authors` lack."""
        wanted = set(authors)
        styles = [*self.styles, *sorted(wanted - set(self.styles))]
        styles, waiting = styles[:MAX_STYLES], styles[MAX_STYLES:]
        unused = (place for place, style in enumerate(self.styles) if style not in wanted)
        for place, author in zip(unused, waiting, strict=False):
            styles[place] = author
        return Vocabulary(self.model, styles)

    def spell(self, word: str) -> tuple[int, ...]:
        if word in self.special_ids:
            return (self.special_ids[word],)
        if word not in self._spellings:
            if len(self._spellings) >= _REMEMBERED_WORDS:
                self._spellings.clear()
            self._spellings[word] = tuple(self._pieces.encode(word))
        return self._spellings[word]

    def pieces(self, words: Iterable[str]) -> list[int]:
        return [piece for word in words for piece in self.spell(word)]

    def inputs(self, brief: Iterable[str], style: str | None = None) -> list[int]:
        """What the encoder reads. An author without an id counts as no style."""
        style_id = NO_STYLE + 1 + self.styles.index(style) if style in self.styles else NO_STYLE
        return [style_id, *self.pieces(brief), END]

    def targets(self, words: Iterable[str]) -> list[int]:
        return [*self.pieces(words), END]

    def words(self, ids: Iterable[int]) -> list[str]:
        """The words that ids spell. Padding, ends and styles spell nothing."""
        words: list[str] = []
        for special, group in groupby(map(int, ids), self._special_words.__contains__):
            run = list(group)
            words += map(self._special_words.__getitem__, run) if special else self._pieces.decode(run).split()
        return words
