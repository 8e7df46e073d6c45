"""One reader for each kind of file. `stylo_tf.text.reading` chooses among them."""
