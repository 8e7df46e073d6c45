"""The members that each architecture's name stands for."""

from dataclasses import replace
from typing import Any

from stylo_tf.attribution.delta import Delta
from stylo_tf.attribution.member import Member
from stylo_tf.attribution.networks import LexicalNetwork, SyntacticNetwork
from stylo_tf.attribution.pronouns import PRONOUNS
from stylo_tf.attribution.settings import Settings
from stylo_tf.attribution.svms import CharSvm, PosSvm, RhythmSvm, SyntaxSvm, WordSvm
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.errors import InputError
from stylo_tf.text.typography import normal_form

MEMBER_CLASSES: dict[str, type[Member]] = {
    "cnn_lstm": SyntacticNetwork,
    "lstm_lstm": SyntacticNetwork,
    "lexical_cnn_lstm": LexicalNetwork,
    "lexical_lstm_lstm": LexicalNetwork,
    "char_svm": CharSvm,
    "word_svm": WordSvm,
    "pos_svm": PosSvm,
    "syntax_svm": SyntaxSvm,
    "rhythm_svm": RhythmSvm,
    "delta": Delta,
    "cosine_delta": Delta,
}

_UNTAGGED_ENSEMBLE = ("word_svm", "char_svm", "rhythm_svm", "delta", "cosine_delta")
_ENSEMBLE = ("cnn_lstm", "pos_svm", "syntax_svm", *_UNTAGGED_ENSEMBLE)


def wants_tags(architecture: str) -> bool:
    return architecture == "ensemble" or MEMBER_CLASSES[architecture].reads_tags


def make_member(name: str, settings: Settings, language: str) -> Member:
    """Each takes those of the settings that it has a parameter for."""
    excluded = (*settings.excluded_words, *(() if settings.keep_pronouns else PRONOUNS[language]))
    offered: dict[str, Any] = vars(settings) | {
        "metric": "cosine" if name == "cosine_delta" else "burrows",
        "shape": replace(settings.shape, encoder="lstm" if name.endswith("lstm_lstm") else "cnn"),
        "excluded_words": tuple(normal_form(word) for word in excluded if word),
        "word_vectors": settings.word_vectors and str(settings.word_vectors),
        "analyser": None,  # The front end tags every text once, for all members.
    }
    member = MEMBER_CLASSES[name]()
    return member.set_params(**{key: offered[key] for key in member.get_params() if offered.get(key) is not None})


def make_members(settings: Settings, front_end: FrontEnd) -> dict[str, Member]:
    names: tuple[str, ...] = (settings.architecture,)
    if settings.architecture == "ensemble":
        names = _ENSEMBLE if front_end.tagged else _UNTAGGED_ENSEMBLE
        if front_end.masked:
            # With content words gone, characters only spell out what the other members count.
            names = tuple(name for name in names if name != "char_svm")
    elif wants_tags(settings.architecture) and not front_end.tagged:
        cause = "it reads tags, and the corpus is neither English nor Russian"
        raise InputError(settings.architecture, cause, f"Choose ensemble or one of: {', '.join(_UNTAGGED_ENSEMBLE)}")
    return {name: make_member(name, settings, front_end.language) for name in names}
