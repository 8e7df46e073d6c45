"""Loads natasha's models sooner than their own loaders do, which a short text would mostly wait for.

They all keep the same 250,000 words, so one index serves them all.
"""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from navec import Navec
from navec.meta import Meta
from navec.navec import META, PQ_, VOCAB
from navec.pq import PQ
from navec.tar import Tar
from navec.vocab import Vocab
from slovnet import Morph, Syntax
from slovnet.const import REL, SHAPE, TAG
from slovnet.exec import encoders, infer, model
from slovnet.exec.pack import Pack
from slovnet.vocab import Vocab as SlovnetVocab

EMBEDDINGS = "emb/navec_news_v1_1B_250K_300d_100q.tar"
TAGGER, PARSER = "model/slovnet_morph_news_v1.tar", "model/slovnet_syntax_news_v1.tar"
ENTITY_TAGGER = "model/slovnet_ner_news_v1.tar"
BATCH_SIZE = 16


def natasha_file(name: str) -> str:
    # Importing natasha itself would load pymorphy2 and a rule engine that we do not use.
    spec = find_spec("natasha")
    assert spec and spec.origin
    return str(Path(spec.origin).parent / "data" / name)


class _Vectors(PQ):
    def precompute(self) -> None:
        """Skipped: only similarities between words need it."""


@cache
def load_embeddings() -> Navec:
    with Tar(natasha_file(EMBEDDINGS)) as tar:
        meta, vocabulary = Meta.from_file(tar.load(META)), Vocab.from_file(tar.load(VOCAB))
        return Navec(meta, vocabulary, _Vectors.from_file(tar.load(PQ_)))


def _parts(name: str, network_class: Any, encoder_class: Any, label_kind: str) -> tuple[Any, Any, Any]:
    """A model's network, its encoder and its labels."""
    embeddings = load_embeddings()
    with Pack(natasha_file(name)) as pack:
        network = pack.load_model(network_class)
        network = network.inject_arrays(dict(pack.load_arrays(network.weights))).inject_navec(embeddings)
        shapes, labels = pack.load_vocab(SHAPE), pack.load_vocab(label_kind)
    words, index = SlovnetVocab([]), embeddings.vocab
    words.items, words.item_ids, words.unk_id, words.pad_id = index.words, index.word_ids, index.unk_id, index.pad_id
    return network, encoder_class(words, shapes, BATCH_SIZE), labels


@cache
def load_models() -> tuple[Morph, Syntax]:
    network, encoder, tags = _parts(TAGGER, model.Morph, encoders.TagEncoder, TAG)
    tagger = Morph(infer.MorphInfer(network, encoder, infer.TagDecoder(tags)), BATCH_SIZE)
    network, encoder, relations = _parts(PARSER, model.Syntax, encoders.SyntaxEncoder, REL)
    return tagger, Syntax(infer.SyntaxInfer(network, encoder, infer.SyntaxDecoder(relations)), BATCH_SIZE)


@cache
def load_entity_tagger() -> infer.NERInfer:
    network, encoder, tags = _parts(ENTITY_TAGGER, model.NER, encoders.TagEncoder, TAG)
    return infer.NERInfer(network, encoder, infer.TagDecoder(tags))
