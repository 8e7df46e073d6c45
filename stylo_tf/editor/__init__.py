"""The writer's page: a local web page on which a text is rewritten, checked and mended by hand."""

from stylo_tf.editor.server import edit, serving

__all__ = ["edit", "serving"]
