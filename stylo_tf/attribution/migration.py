"""Reads the description of a version 1 model as one of today, no surer than its stored trials vouch for."""

from typing import Any

from stylo_tf.attribution.calibrating import ceiling
from stylo_tf.attribution.members.specs import MEMBERS, MemberSpec

Stored = dict[str, Any]


def _tested_works(basis: str, authors: list[Stored]) -> int:
    if basis == "works":
        return sum(author["works"] for author in authors if author["works"] > 1)
    return len(authors) if basis == "passages" else 0


def _calibration(stored: Stored, specs: list[MemberSpec], model: Stored) -> Stored:
    authors = model["audit"]["authors"]
    works = _tested_works(stored["basis"], authors)
    rates = [
        rates | {"works": min(works, rates["passages"]), "strangers": len(authors) if len(authors) > 2 else 0}
        for rates in stored["rates"]
    ]
    precision = max((tried["right"] / max(tried["right"] + tried["wrong"], 1e-9) for tried in rates), default=0)
    # Without tags, only the weak rhythm member was topic-blind, and it alone should not veto a name.
    blind = [spec.topic_blind and model["front_end"]["tagged"] and not model["front_end"]["masked"] for spec in specs]
    return stored | {
        "rates": rates,
        "ceiling": ceiling(works, precision),
        "untested": [at for at, author in enumerate(authors) if author["works"] == 1 or stored["basis"] != "works"],
        "pulls": [1.0] * len(authors),
        "votes": [spec.weight / sum(spec.weight for spec in specs) for spec in specs],
        "topic_blind": blind,
    }


def from_first_version(model: Stored) -> Stored:
    specs = [MEMBERS[member["name"]] for member in model["members"]]
    networks = [spec for spec in specs if spec.member_class.costly]
    authors = [author | {"separate_works": author["works"]} for author in model["audit"]["authors"]]
    return model | {
        "calibration": _calibration(model["calibration"], specs, model),
        "network_calibration": model["network_calibration"]
        and _calibration(model["network_calibration"], networks, model),
        "audit": model["audit"] | {"authors": authors},
        "manner": None,
    }
