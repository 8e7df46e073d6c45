"""English text to tags, against NLTK: speed on one core, and agreement given the same weights and tokens."""

import argparse
import time
from pathlib import Path

import nltk
import numpy as np

from stylo_tf.corpus.works import find_works
from stylo_tf.text.english import EnglishTagger, load_perceptron, treebank_spelling
from stylo_tf.text.tokens import tokenize


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds pan12-I/ and nltk_data/")
    parser.add_argument("--novels", type=int, default=4)
    arguments = parser.parse_args()
    nltk.data.path.append(str(arguments.data / "nltk_data"))
    texts = [work.read() for work in find_works(arguments.data / "pan12-I" / "test")[: arguments.novels]]
    ours, theirs, perceptron = EnglishTagger("nltk"), nltk.tag.PerceptronTagger(), load_perceptron("nltk")
    nltk.sent_tokenize("Loads Punkt.")

    started = time.process_time()
    for text in texts:
        ours.tag(tokenize(text))
    our_seconds = time.process_time() - started
    for text in texts:
        nltk.pos_tag_sents([nltk.word_tokenize(sentence, preserve_line=True) for sentence in nltk.sent_tokenize(text)])
    their_seconds = time.process_time() - started - our_seconds

    equal = []
    for tokens in map(tokenize, texts):
        spellings = [treebank_spelling(form, "nltk") for form in tokens.vocabulary]
        found = np.array(perceptron.classes)[perceptron.tag(spellings, tokens.ids, tokens.sentence_bounds)]
        sentences = ([treebank_spelling(form, "nltk") for form in sentence] for sentence in tokens.sentences())
        equal.append(found == np.array([tag for sentence in sentences for _, tag in theirs.tag(sentence)]))
    agreement = np.concatenate(equal)
    print(f"{len(agreement):,} tokens: {their_seconds / our_seconds:.1f} times NLTK's speed, ", end="")
    print(f"{agreement.mean():.4%} of tags equal ({our_seconds:.2f} s against {their_seconds:.2f} s)")


if __name__ == "__main__":
    main()
