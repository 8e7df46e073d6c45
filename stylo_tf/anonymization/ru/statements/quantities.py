"""Numbers with their units, and dates, however they are written: «6 400 руб.», «полтора года», «двухлетний»."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.statements.classes import CLASSES, named_by_first, valued_by_last, word_set
from stylo_tf.text.typography import folded

_NUMBERS = CLASSES["numbers"]
_VALUES, _SCALES, _PREFIXES = (valued_by_last(_NUMBERS[name]) for name in ("values", "scales", "prefixes"))
_LOOSE = word_set("numbers", "loose")
_TIME_UNITS = named_by_first(_NUMBERS["time_units"])
UNITS = _TIME_UNITS | named_by_first(_NUMBERS["other_units"])
_DATES = named_by_first(_NUMBERS["days"]) | named_by_first(_NUMBERS["short_dates"])
_LOOSE_DATES = named_by_first(_NUMBERS["loose_times"])
_ORDER = {"во-первых": 1, "во-вторых": 2, "в-третьих": 3, "в-четвертых": 4}
_PIECE = re.compile(
    r"(?<![\d.,])[1-9]\d{0,2}(?:[ \u00a0\u202f]\d{3})+(?![\d])(?:[.,]\d+)?|\d+(?:[.:]\d+){2,}|\d+(?:[.,]\d+)?"
    r"|[^\W\d_]+(?:-[^\W\d_]+)?|\S"
)
_ENDING = re.compile(r"-?(?:[ыоиеа]?[йяехм]|[ое]?го|[ое]?му|[ыои]?ми?|ти|у?ю)")
_SIGNS = {"$", "€", "£", "₽"}
_RANGE = {"-", "–", "—", "до", "или", "и"}
_YEARS = range(1800, 2101)
_UNIT_REACH = 3
_CONVERSIONS = {
    "год": (12, "месяц"),
    "неделя": (7 * 24 * 60, "минута"),
    "день": (24 * 60, "минута"),
    "час": (60, "минута"),
}


@dataclass(frozen=True)
class Quantity:
    """A `loose` one may be no count at all. `counted` is the lemma of the noun after it."""

    value: float | str
    unit: str
    counted: str
    loose: bool
    start: int
    end: int

    @property
    def implies_unit(self) -> bool:
        """A year needs no «год»."""
        return self.value in _YEARS and self.unit == "год"

    @property
    def measure(self) -> tuple[float | str, str]:
        """The same for «полгода» and «шесть месяцев»."""
        factor, unit = _CONVERSIONS.get(self.unit, (1, self.unit))
        return (self.value if isinstance(self.value, str) else self.value * factor), unit


class Date(NamedTuple):
    name: str
    loose: bool
    start: int
    end: int


class _Piece(NamedTuple):
    form: str
    lemma: str
    pos: str
    start: int
    end: int


def _pieces(text: str, words: Sequence[Word]) -> list[_Piece]:
    """Finer than tokens, since «3.7л» and «$8» are each a number and a unit."""
    by_span, pieces = {(word.start, word.end): word for word in words}, []
    for match in _PIECE.finditer(text):
        form, word = folded(match[0]), by_span.get(match.span())
        pieces.append(_Piece(form, word.lemma if word else form, word.pos if word else "", *match.span()))
    return pieces


def _look_up(table: dict[str, str], piece: _Piece) -> str:
    return table.get(piece.form) or table.get(piece.lemma, "")


def _digits(form: str) -> float | str:
    plain = re.sub(r"\s", "", form).replace(",", ".")
    # A version, a date, or a number too long to be a count.
    if not re.fullmatch(r"\d{1,12}(?:\.\d+)?", plain):
        return plain
    return float(plain)


def _word_value(piece: _Piece) -> float | None:
    return _VALUES.get(piece.form, _VALUES.get(piece.lemma))


def _scale(pieces: Sequence[_Piece], at: int) -> float | None:
    if at >= len(pieces) or (len(pieces[at].form) == 1 and pieces[at].start != pieces[at - 1].end):
        return None
    return _SCALES.get(pieces[at].lemma, _SCALES.get(pieces[at].form))


def _read_number(pieces: Sequence[_Piece], at: int) -> tuple[float | str, int] | None:
    """The value that starts here, and where it ends."""
    if pieces[at].form[0].isdecimal():
        value, scale = _digits(pieces[at].form), _scale(pieces, at + 1)
        if isinstance(value, str):
            return value, at + 1
        before = "".join(piece.form for piece in pieces[max(at - 2, 0) : at])
        signed = at and pieces[at - 1].end == pieces[at].start and re.fullmatch(r"(?:\D*[^\d\W]|[(=:])?[-−]", before)
        glued = at > 1 and pieces[at - 2].end == pieces[at - 1].start and pieces[at - 2].form.isalpha()
        ranged = at + 1 < len(pieces) and pieces[at + 1].form == "-"
        negative = (signed and not glued and not ranged) or before.endswith("минус")
        return round(value * (scale or 1) * (-1 if negative else 1), 6), at + 1 + bool(scale)
    total, group, room, end = 0.0, 0.0, 1000.0, at
    while end < len(pieces):
        if (scale := _scale(pieces, end)) and len(pieces[end].form) > 1:
            total, group, room = total + (group or 1) * scale, 0, 1000
        elif (part := _word_value(pieces[end])) is not None and part < room:
            group, room = group + part, 100 if part >= 100 else 10 if part >= 20 else 0
        else:
            break
        end += 1
    return (total + group, end) if end > at else None


def _unit_after(pieces: Sequence[_Piece], at: int) -> tuple[str, str]:
    """The unit and the counted noun that follow a number, or the range that it opens."""
    if at + 1 < len(pieces) and pieces[at].form in _RANGE and (upper := _read_number(pieces, at + 1)):
        at = upper[1]
    following = pieces[at : at + _UNIT_REACH + 1]
    if following[1:] and following[0].form == "-" and following[0].end == following[1].start:
        following = following[1 + bool(_ENDING.fullmatch(following[1].form)) :]
    elif following[1:] and following[0].start == pieces[at - 1].end and _ENDING.fullmatch(following[0].form):
        # «На 1м курсе», unlike «1м в длину».
        following = following[following[1].pos == "NOUN" :]
    for place, piece in enumerate(following):
        is_preposition = piece.form == "с" and not any(later.form == "." for later in following[place + 1 :][:1])
        unit = _look_up(UNITS, piece) or next((UNITS[stem] for stem in _adjectives_of(piece.form)), "")
        if unit and not is_preposition:
            return unit, ""
        if piece.pos not in ("ADJF", "PRTF"):
            return "", piece.lemma if piece.pos == "NOUN" else ""
    return "", ""


def _adjectives_of(form: str) -> Iterator[str]:
    stem = re.sub(r"(?:ого|его|ому|ему|ыми|ими|[ыиое][йемх]|ая|яя|ую|юю)$", "", form)
    return (stem + ending for ending in ("ый", "ий", "ой") if stem != form and stem + ending in UNITS)


def _inside_word(piece: _Piece) -> Quantity | None:
    """«полчаса», «трёхлетний», «во-вторых», and «неделю», which is one week."""
    value, unit, loose = None, "", True
    if piece.form in _ORDER:
        value = float(_ORDER[piece.form])
    elif half := re.fullmatch(r"полу?-?(час|год|месяц|дн|недел|минут|литр|метр|километр|век)[а-я]{1,2}", piece.form):
        value, unit, loose = 0.5, next(name for word, name in UNITS.items() if word.startswith(half[1])), False
    elif prefix := next((prefix for prefix in _PREFIXES if piece.form.startswith(prefix)), None):
        unit = next((UNITS[stem] for stem in _adjectives_of(piece.form[len(prefix) :])), "")
        value, loose = _PREFIXES[prefix], not unit
    elif piece.pos == "NOUN" and piece.lemma in _TIME_UNITS.values():
        value, unit = 1.0, piece.lemma
    if value is None:
        return None
    return Quantity(value=value, unit=unit, counted="", loose=loose, start=piece.start, end=piece.end)


def find_quantities(text: str, words: Sequence[Word]) -> list[Quantity]:
    pieces, quantities, at, unit_due = _pieces(text, words), [], 0, ""
    while at < len(pieces):
        first, number = pieces[at], _read_number(pieces, at)
        if not number:
            if (inside := _inside_word(first)) and inside.unit != unit_due:
                quantities.append(inside)
            at, unit_due = at + 1, "-" if first.pos == "NOUN" else unit_due
            continue
        value, end = number
        unit, counted = _unit_after(pieces, end)
        before = pieces[at - 1] if at else first
        if before.form in _SIGNS and not (
            at > 1 and pieces[at - 2].end == before.start and pieces[at - 2].form[0].isdigit()
        ):
            unit = UNITS[before.form]
        in_words = end == at + 1 and not first.form[0].isdecimal()
        loose = in_words and (first.lemma in _LOOSE or first.form in _LOOSE or first.lemma in _SCALES)
        loose |= first.form == "00"
        span = {"start": first.start, "end": pieces[end - 1].end}
        quantities.append(Quantity(value=value, unit=unit, counted=counted, loose=loose, **span))
        at, unit_due = end, unit or "-"
    return quantities


def units_named(text: str, words: Sequence[Word]) -> set[str]:
    """With a number or without."""
    pieces = [piece for piece in _pieces(text, words) if len(piece.form) > 1 or not piece.form.isalpha()]
    return {_look_up(UNITS, piece._replace(lemma=piece.lemma.removeprefix("еже"))) for piece in pieces} - {""}


def find_dates(words: Sequence[Word]) -> list[Date]:
    dates = []
    for word in words:
        # «Среда» is a day only in «в среду» and the like, and an environment elsewhere.
        is_wednesday = word.lemma == "среда" and f"{word.before.form} {word.form}" in (
            "в среду",
            "по средам",
            "со среды",
        )
        firm = "среда" if is_wednesday else _DATES.get(word.lemma) or _DATES.get(word.form)
        loose = "среда" if word.lemma == "среда" else _LOOSE_DATES.get(word.lemma)
        if name := firm or loose:
            dates.append(Date(name, not firm, word.start, word.end))
        elif "-" in word.form:
            stems = {name[:-1]: name for name in _DATES.values()}
            ends = (stems.get(part[:-1]) or stems.get(part[:-2]) for part in word.form.split("-"))
            dates += [Date(name, False, word.start, word.end) for name in ends if name]
    return dates
