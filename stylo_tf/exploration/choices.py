"""What a user can choose about an exploration. Light enough for `--help` to import."""

from collections.abc import Sequence
from numbers import Integral, Real

from stylo_tf.errors import InputError

DISTANCES = {"cosine": "Cosine Delta", "burrows": "Burrows's Delta", "eder": "Eder's Delta", "minmax": "Min-max"}
FEATURES = ("words", "characters", "tags")
LINKAGES = ("ward", "average", "complete", "single")
ZETAS = {"craig": "Craig's Zeta", "eder": "Eder's Zeta"}


def require_choice(name: str, value: object, choices: Sequence[str]) -> None:
    if value not in choices:
        raise InputError(name, f"there is no “{value}”", f"Choose one of: {', '.join(choices)}")


def require_range(name: str, value: object, least: float, most: float | None = None, *, whole: bool = True) -> None:
    number = isinstance(value, Integral if whole else Real)
    if not number or not least <= value <= (value if most is None else most):  # type: ignore[operator]
        span = f"of {least:,} or more" if most is None else f"from {least:,} to {most:,}"
        raise InputError(name, f"{value!r} is out of range", f"Give a {'whole ' * whole}number {span}")
