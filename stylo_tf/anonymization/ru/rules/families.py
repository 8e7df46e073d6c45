"""The kinds of edit that rules make."""

from stylo_tf.anonymization.engine.edits import Family

WORD_ORDER = Family("word order", claims="clause", judged=True)
CLAUSE_ORDER = Family("clause order", claims="clause", judged=True)
PARTICIPLES = Family("participles", claims="clause")
OPTIONAL_WORDS = Family("optional words", claims="clause")
CONNECTIVES = Family("connectives", claims="clause")
SENTENCES = Family("sentences", claims="borders")
PUNCTUATION = Family("punctuation", claims="words")
POSSESSIVES = Family("possessives", claims="words")
WORD_FORMS = Family("word forms", claims="words", may_alter_set_phrases=True)
