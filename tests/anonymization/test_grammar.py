import pytest

from stylo_tf.anonymization.engine.edits import apply_patches
from stylo_tf.anonymization.ru.syntax.grammar import bare_preposition, preposition_before
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.seams import delete, insert_before, mend_prepositions, replace

PHRASES = (
    "с врачом, с врагом, с вражеской, с временным, с включением, с многолетним, с сыном, с дневным, с ржавым, "
    "со временем, со мной, со многими, со всеми, со взглядом, со вкусом, со стола, со съезда, со щукой, со льдом, "
    "со дня, со двора, со рвением, в темноте, в мрачном, в многоэтажном, в дворянском, в снегу, в воде, во тьме, "
    "во мраке, во мгле, во дворе, во дворце, во сне, во рту, во фразе, во вьюгу, во многом, к мнению, к врачу, "
    "к вселенной, к дневнику, ко мне, ко всем, ко второму, ко дну, ко лбу, о доме, о елке, об этом, обо мне"
)


@pytest.mark.parametrize("phrase", PHRASES.split(", "))
def test_preposition_takes_the_form_that_the_next_word_needs(phrase: str) -> None:
    preposition, word = phrase.split()
    bare = bare_preposition(preposition)
    assert preposition_before(bare, word) == preposition
    assert preposition_before("обо" if bare == "о" else bare + "о", word) == preposition


@pytest.mark.parametrize(
    ("text", "edit", "expected"),
    [
        ("Речь о новом уроке.", lambda words: [delete(words[2], words[2])], "Речь об уроке."),
        ("Речь об уроке.", lambda words: [insert_before(words[2], "новом")], "Речь о новом уроке."),
        ("В саду тихо.", lambda words: [replace(words[1], words[1], "дворе")], "Во дворе тихо."),
        ("Он шел за мной.", lambda words: [replace(words[2], words[2], "вместе с")], "Он шел вместе со мной."),
        ("Во главе стоял он.", lambda words: [insert_before(words[0], "тогда")], "Тогда во главе стоял он."),
    ],
)
def test_prepositions_are_mended_at_the_seams_of_an_edit(engine, text, edit, expected):
    passage = next(ParsedText(text, engine.morphology).passages())
    assert apply_patches(text, mend_prepositions(passage, edit(passage.words))) == expected
