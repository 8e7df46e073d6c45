"""Request bodies for TensorFlow Serving's REST API. `request["inputs"]` also feeds a loaded signature."""

from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from stylo_tf.corpus.documents import Document
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.loading import read_text
from stylo_tf.errors import InputError
from stylo_tf.serving.layout import read_manifest
from stylo_tf.text.reading import clean_prose

Request = dict[str, Any]


def _as_list(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str):
        raise TypeError("Expected a list of texts. Received one text.")
    return list(texts)


def text_request(texts: Iterable[str]) -> Request:
    """For an attributor. As `attribute` does, it drops a library's notices and mends words cut by line ends."""
    return {"signature_name": "serving_default", "inputs": {"text": list(map(clean_prose, _as_list(texts)))}}


def documents_request(documents: list[Document]) -> Request:
    """Rows start with an empty sentence, because a batching server pads with copies of a request's first element."""
    longest = max((document.sentence_count for document in documents), default=0)
    tags, words = [], []
    for document in documents:
        names, padding = np.array(document.tag_names)[document.required_tags()], longest - document.sentence_count
        tags.append(["", *(" ".join(names[first:last]) for first, last in pairwise(document.bounds)), *[""] * padding])
        words.append([0, *np.diff(document.word_bounds).tolist(), *[0] * padding])
    return {"signature_name": "tags", "inputs": {"tags": tags, "words": words}}


def tags_request(export_dir: str | Path, texts: Iterable[str]) -> Request:
    """Tags the texts as the exported attributor's own were tagged. The request holds none of their words.

    Of the export, only `assets.extra/stylo_tf.json` is read.
    """
    manifest = read_manifest(export_dir)
    if manifest["kind"] != "attributor":
        raise InputError(export_dir, f"this is a {manifest['kind']}, which takes no tags", "Use brief_request")
    if "tags" not in manifest.get("signatures", ["tags"]):
        raise InputError(export_dir, "this model has no network that reads tags", "Use text_request")
    front_end, cure = FrontEnd(manifest["language"], manifest["analyser"]), "Use a model of the text's language"
    numbered = enumerate(_as_list(texts), start=1)
    return documents_request(
        [read_text(clean_prose(text), f"text {at}", front_end, cure).document for at, text in numbered]
    )


def brief_request(sentences: Iterable[str], style: str | None = None, kind: str = "summary") -> Request:
    """For the rewriter. `style` is one of the authors in its `assets/styles.txt`; `kind` is as for `expand`."""
    from stylo_tf.briefs.compressed import Compressor
    from stylo_tf.briefs.typed import brief_words
    from stylo_tf.text.morphology import load_morphology

    compressor = Compressor(load_morphology())
    briefs = [" ".join(brief_words(sentence, compressor, kind)) for sentence in _as_list(sentences)]
    if style is None:
        return {"signature_name": "serving_default", "inputs": {"brief": briefs}}
    return {"signature_name": "style", "inputs": {"brief": briefs, "style": [style] * len(briefs)}}
