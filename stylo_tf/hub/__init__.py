"""A preprocessor, a backbone and a task in the manner of keras-hub.

Importing this package registers them and all our layers, as `keras.saving.load_model` needs.
"""

from stylo_tf.hub.style_backbone import StyleBackbone
from stylo_tf.hub.style_classifier import StyleClassifier
from stylo_tf.hub.style_preprocessor import StylePreprocessor

__all__ = ["StyleBackbone", "StyleClassifier", "StylePreprocessor"]
