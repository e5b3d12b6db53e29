"""A small SavedModel with the signature of the Universal Sentence Encoder, version 5.

Run as a program, since TensorFlow must stay out of the process that runs the tests.
"""

import sys
from pathlib import Path

import numpy as np

WORDS = ("please", "kindly", "send", "the", "report", "yo", "dude", "lunch")
# The last row is for every other word.
TABLE = np.random.default_rng(0).normal(size=(len(WORDS) + 1, 512)).astype(np.float32)


def vector(text):
    """What the model must give, worked out without it."""
    rows = [WORDS.index(word) if word in WORDS else -1 for word in text.lower().split()]
    total = TABLE[rows].sum(axis=0)
    return total / np.linalg.norm(total)


def build(folder):
    sys.modules["keras"] = None  # slow to import, and not needed
    import tensorflow as tf

    (folder / "words.txt").write_text("\n".join(WORDS))
    model = tf.Module()
    model.table = tf.Variable(TABLE)
    words = tf.lookup.TextFileInitializer(str(folder / "words.txt"), tf.string, -2, tf.int64, -1)
    model.words = tf.lookup.StaticHashTable(words, len(WORDS))

    def encode(inputs):
        rows = tf.ragged.map_flat_values(
            model.words.lookup, tf.strings.split(tf.strings.lower(inputs))
        )
        return tf.math.l2_normalize(tf.reduce_sum(tf.gather(model.table, rows), axis=1), axis=1)

    def function(body):
        return tf.function(body, [tf.TensorSpec([None], tf.string, "inputs")], autograph=False)

    model.__call__ = function(encode)
    signature = function(lambda inputs: {"outputs": encode(inputs)})
    tf.saved_model.save(model, str(folder / "model"), signature)

    other = tf.Module()
    other.__call__ = function(tf.strings.length)
    tf.saved_model.save(other, str(folder / "other"))


if __name__ == "__main__":
    build(Path(sys.argv[1]))
