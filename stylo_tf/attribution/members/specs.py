"""Every member, in one table. A new member is its class and a row here. Light enough for `--help` to import."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from stylo_tf.attribution.members.base import Member


class InEnsemble(Enum):
    NEVER = auto()
    ALWAYS = auto()
    WITH_TAGS = auto()
    WITHOUT_TAGS = auto()
    UNLESS_MASKED = auto()


@dataclass(frozen=True)
class MemberSpec:
    """`name` is what `--architecture` and stored models call it, and `title` what reports do.

    `class_path` is `module:Class` within this package. `parameters` go to `set_params`, after the user's settings.
    `weight` is its say in the ensemble until held-out works tell otherwise. A `topic_blind` member reads no nouns.
    """

    name: str
    title: str
    class_path: str
    parameters: Mapping[str, object] = field(default_factory=dict)
    weight: float = 1.0
    topic_blind: bool = False
    in_ensemble: InEnsemble = InEnsemble.NEVER

    @property
    def member_class(self) -> type["Member"]:
        return resolve_name(f"{__package__}.{self.class_path}")


_CNN, _LSTM = {"shape__encoder": "cnn"}, {"shape__encoder": "lstm"}
_COMMONEST = {"frequent_words": 150, "orders": (1, 3), "features": 8000}
_ALWAYS: dict[str, Any] = {"in_ensemble": InEnsemble.ALWAYS}
_WITH_TAGS: dict[str, Any] = {"topic_blind": True, "in_ensemble": InEnsemble.WITH_TAGS}
_WITHOUT_TAGS: dict[str, Any] = {"topic_blind": True, "in_ensemble": InEnsemble.WITHOUT_TAGS}

MEMBERS = {
    spec.name: spec
    for spec in (
        MemberSpec("cnn_lstm", "Syntactic network", "networks:SyntacticNetwork", _CNN, weight=0.6, **_WITH_TAGS),
        MemberSpec("lstm_lstm", "Syntactic LSTM-LSTM", "networks:SyntacticNetwork", _LSTM, topic_blind=True),
        MemberSpec("lexical_cnn_lstm", "Lexical CNN-LSTM", "networks:LexicalNetwork", _CNN),
        MemberSpec("lexical_lstm_lstm", "Lexical LSTM-LSTM", "networks:LexicalNetwork", _LSTM),
        MemberSpec("pos_svm", "Tag n-grams", "svms:PosSvm", **_WITH_TAGS),
        MemberSpec("syntax_svm", "Tags with frequent words", "svms:SyntaxSvm", weight=2.5, **_WITH_TAGS),
        MemberSpec("frequent_svm", "Commonest words", "svms:WordSvm", _COMMONEST, weight=1.5, **_WITHOUT_TAGS),
        MemberSpec("word_svm", "Word n-grams", "svms:WordSvm", weight=3, **_ALWAYS),
        # With content words gone, characters only spell out what the other members count.
        MemberSpec("char_svm", "Character n-grams", "svms:CharSvm", weight=4, in_ensemble=InEnsemble.UNLESS_MASKED),
        MemberSpec("rhythm_svm", "Punctuation rhythm", "svms:RhythmSvm", weight=1.3, topic_blind=True, **_ALWAYS),
        MemberSpec("delta", "Burrows's Delta", "delta:Delta", {"metric": "burrows"}, **_ALWAYS),
        MemberSpec("cosine_delta", "Cosine Delta", "delta:Delta", {"metric": "cosine"}, weight=0.7, **_ALWAYS),
    )
}
