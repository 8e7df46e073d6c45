"""Calls a SavedModel as a server would: `python without_package.py FOLDER < request.json`."""

import json
import sys

sys.modules.update(dict.fromkeys(["stylo_tf", "sentencepiece", "nltk"]))

import tensorflow as tf  # noqa: E402

request, model = json.load(sys.stdin), tf.saved_model.load(sys.argv[1])
outputs = model.signatures[request["signature_name"]](**{k: tf.constant(v) for k, v in request["inputs"].items()})
print(json.dumps({name: value.numpy().tolist() for name, value in outputs.items()}, default=bytes.decode))
