"""Every member, in one table. A new member is its class and a row here. Light enough for `--help` to import."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stylo_tf.attribution.members.base import Member


@dataclass(frozen=True)
class MemberSpec:
    """`name` is what `--architecture` and stored models call it, and `title` what reports do.

    `class_path` is `module:Class` within this package. `parameters` go to `set_params`, after the user's settings.
    """

    name: str
    title: str
    class_path: str
    parameters: Mapping[str, object] = field(default_factory=dict)
    in_ensemble: bool = False

    @property
    def member_class(self) -> type["Member"]:
        return resolve_name(f"{__package__}.{self.class_path}")


_CNN, _LSTM = {"shape__encoder": "cnn"}, {"shape__encoder": "lstm"}

MEMBERS = {
    spec.name: spec
    for spec in (
        MemberSpec("cnn_lstm", "Syntactic network", "networks:SyntacticNetwork", _CNN, in_ensemble=True),
        MemberSpec("lstm_lstm", "Syntactic LSTM-LSTM", "networks:SyntacticNetwork", _LSTM),
        MemberSpec("lexical_cnn_lstm", "Lexical CNN-LSTM", "networks:LexicalNetwork", _CNN),
        MemberSpec("lexical_lstm_lstm", "Lexical LSTM-LSTM", "networks:LexicalNetwork", _LSTM),
        MemberSpec("pos_svm", "Tag n-grams", "svms:PosSvm", in_ensemble=True),
        MemberSpec("syntax_svm", "Tags with frequent words", "svms:SyntaxSvm", in_ensemble=True),
        MemberSpec("word_svm", "Word n-grams", "svms:WordSvm", in_ensemble=True),
        MemberSpec("char_svm", "Character n-grams", "svms:CharSvm", in_ensemble=True),
        MemberSpec("rhythm_svm", "Punctuation rhythm", "svms:RhythmSvm", in_ensemble=True),
        MemberSpec("delta", "Burrows's Delta", "delta:Delta", {"metric": "burrows"}, in_ensemble=True),
        MemberSpec("cosine_delta", "Cosine Delta", "delta:Delta", {"metric": "cosine"}, in_ensemble=True),
    )
}
