from navec import Navec
from slovnet import Morph, Syntax

from stylo_tf.anonymization.ru.syntax import natasha_models as ours

SENTENCES = [
    ["Соседка", "боится", "за", "детей", "."],
    ["Глокая", "куздра", "штеко", "будланула", "бокра", "в", "2020"],
]


def test_the_models_are_those_that_the_stock_loaders_give():
    embeddings = Navec.load(ours.natasha_file(ours.EMBEDDINGS))
    for own, kind, name in zip(ours.load_models(), (Morph, Syntax), (ours.TAGGER, ours.PARSER), strict=True):
        stock = kind.load(ours.natasha_file(name), ours.BATCH_SIZE).navec(embeddings)
        assert vars(own.infer.encoder.words_vocab) == vars(stock.infer.encoder.words_vocab)
        assert list(own.map(SENTENCES)) == list(stock.map(SENTENCES))
