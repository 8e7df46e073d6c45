"""Makes the members that an architecture's name stands for."""

from typing import Any

from stylo_tf.attribution.members.base import Member
from stylo_tf.attribution.members.pronouns import PRONOUNS
from stylo_tf.attribution.members.specs import MEMBERS
from stylo_tf.attribution.settings import Settings
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.errors import InputError
from stylo_tf.text.typography import normal_form


def wants_tags(architecture: str) -> bool:
    return architecture == "ensemble" or MEMBERS[architecture].member_class.reads_tags


def make_member(name: str, settings: Settings, language: str) -> Member:
    """Each takes those of the settings that it has a parameter for."""
    excluded = (*settings.excluded_words, *(() if settings.keep_pronouns else PRONOUNS[language]))
    offered: dict[str, Any] = vars(settings) | {
        "excluded_words": tuple(normal_form(word) for word in excluded if word),
        "word_vectors": settings.word_vectors and str(settings.word_vectors),
        "analyser": None,  # The front end tags every text once, for all members.
    }
    member = MEMBERS[name].member_class()
    chosen = {key: offered[key] for key in member.get_params(deep=False) if offered.get(key) is not None}
    return member.set_params(**chosen).set_params(**MEMBERS[name].parameters)


def _ensemble(front_end: FrontEnd) -> list[str]:
    classes = {name: spec.member_class for name, spec in MEMBERS.items() if spec.in_ensemble}
    return [
        name
        for name, kind in classes.items()
        if (front_end.tagged or not kind.reads_tags) and (kind.useful_when_masked or not front_end.masked)
    ]


def make_members(settings: Settings, front_end: FrontEnd) -> dict[str, Member]:
    names = [settings.architecture]
    if settings.architecture == "ensemble":
        names = _ensemble(front_end)
    elif wants_tags(settings.architecture) and not front_end.tagged:
        cause = "it reads tags, and the corpus is neither English nor Russian"
        raise InputError(settings.architecture, cause, f"Choose ensemble or one of: {', '.join(_ensemble(front_end))}")
    return {name: make_member(name, settings, front_end.language) for name in names}
