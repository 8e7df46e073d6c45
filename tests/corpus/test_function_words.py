import pytest

from stylo_tf.corpus.function_words import derive_function_words, read_word_list
from stylo_tf.corpus.loading import choose_front_end
from stylo_tf.corpus.works import find_works
from stylo_tf.errors import InputError
from tests.attribution.conftest import write_corpus


def front_end(folder, **options):
    works = find_works(write_corpus(folder, words=300, language="de"))
    return choose_front_end(works, language=None, analyser=None, tagged=True, **options)


def test_a_word_list_is_read_as_texts_are(tmp_path):
    (tmp_path / "list.txt").write_text("\ufeff# made by stylo\r\nDer, die\r\n\r\nещё # rare\r\nder\r\n", "utf-8")
    assert read_word_list(tmp_path / "list.txt") == ("der", "die", "еще")
    for bad in ([], ["…"], [None]):
        with pytest.raises(InputError):
            read_word_list(bad)


def test_a_subject_and_a_name_are_no_function_words():
    texts = [f"et Caesar in {subject} non est 12. " * 400 for subject in ("bello", "agro", "foro", "mari", "caelo")]
    assert set(derive_function_words(texts)) == {"et", "in", "non", "est"}


def test_another_language_is_masked_by_derived_words_or_by_the_users(tmp_path):
    def kept(chosen):
        document = chosen.read("Der Garten ist nicht Berlin.")
        return " ".join(document.vocabulary[at] for at in document.ids)

    assert kept(front_end(tmp_path, masked=True)) == "der * ist nicht * ."
    assert kept(front_end(tmp_path, masked=False, function_words=["Nicht"])) == "* * * nicht * ."
