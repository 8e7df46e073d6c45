import pytest

from stylo_tf.anonymization.ru.syntax.grammar import bare_preposition, preposition_before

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
