"""Makes the members that an architecture's name stands for."""

from typing import Any

from stylo_tf.attribution.members.base import Member
from stylo_tf.attribution.members.pronouns import PRONOUNS
from stylo_tf.attribution.members.specs import MEMBERS, InEnsemble
from stylo_tf.attribution.settings import Settings
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.errors import InputError
from stylo_tf.text.typography import normal_form


def wants_tags(architecture: str) -> bool:
    return architecture == "ensemble" or MEMBERS[architecture].member_class.reads_tags


def excluded_words(settings: Settings, language: str) -> tuple[str, ...]:
    words = (*settings.excluded_words, *(() if settings.keep_pronouns else PRONOUNS[language]))
    return tuple(normal_form(word) for word in words if word)


def make_member(name: str, settings: Settings, language: str) -> Member:
    """Each takes those of the settings that it has a parameter for."""
    offered: dict[str, Any] = vars(settings) | {
        "excluded_words": excluded_words(settings, language),
        "word_vectors": settings.word_vectors and str(settings.word_vectors),
        "analyser": None,  # The front end tags every text once, for all members.
    }
    member = MEMBERS[name].member_class()
    chosen = {key: offered[key] for key in member.get_params(deep=False) if offered.get(key) is not None}
    return member.set_params(**chosen).set_params(**MEMBERS[name].parameters)


def _ensemble(front_end: FrontEnd) -> list[str]:
    wanted = {InEnsemble.ALWAYS, InEnsemble.WITH_TAGS if front_end.tagged else InEnsemble.WITHOUT_TAGS}
    if not front_end.masked:
        wanted.add(InEnsemble.UNLESS_MASKED)
    return [name for name, spec in MEMBERS.items() if spec.in_ensemble in wanted]


def make_members(settings: Settings, front_end: FrontEnd) -> dict[str, Member]:
    names = [settings.architecture]
    if settings.architecture == "ensemble":
        names = _ensemble(front_end)
    elif wants_tags(settings.architecture) and not front_end.tagged:
        cause = "it reads tags, and the corpus is neither English nor Russian"
        raise InputError(settings.architecture, cause, f"Choose ensemble or one of: {', '.join(_ensemble(front_end))}")
    return {name: make_member(name, settings, front_end.language) for name in names}
