import pytest

from stylo_tf.errors import InputError
from stylo_tf.exploration import contrast
from tests.attribution.conftest import write_corpus


def text(*segments):
    """Each segment has 50 words: those given, and filler."""
    return " ".join(" ".join([*words.split(), *["so"] * (50 - len(words.split()))]) + "." for words in segments)


A = [text("Whilst upon rare rare rare", "whilst upon"), text("whilst upon", "whilst while")]
B = [text("while upon", "while"), text("while", "while")]


def test_zeta_by_hand():
    found = contrast(A, B, segment_words=50, questioned={"letter": text("whilst"), "note": "Far too short."})
    assert [(marker.word, marker.craig, marker.eder) for marker in found.preferred] == [
        ("whilst", 2, 1),
        ("upon", 1.5, 0.5),
    ]
    assert [(marker.word, marker.craig, marker.eder, marker.texts_a) for marker in found.avoided] == [
        ("while", 0.25, -0.6, 1)
    ]
    assert found.preferred[0].lines[0].example.match in ("Whilst", "whilst")
    placed = found.segments[-1]
    assert (placed.text, placed.preferred, placed.avoided) == ("letter", 0.5, 0) and "note" in found.warnings[0]


def test_eders_zeta_leaves_out_a_word_that_one_group_lacks():
    assert [marker.word for marker in contrast(A, B, segment_words=50, zeta="eder").preferred] == ["upon"]


def test_short_texts_are_not_taken_to_avoid_every_word():
    whole = text(*["alpha beta"] * 8)
    found = contrast([whole], [" ".join(whole.split()[at : at + 10]) for at in range(0, 400, 10)], segment_words=50)
    assert not found.preferred and not found.avoided


def test_the_command(cli, tmp_path):
    write_corpus(tmp_path, ["ann", "b&b"], range(2), words=400)
    out = tmp_path / "out"
    outcome = cli("contrast", tmp_path / "ann", tmp_path / "b&b", f"--tables={out}", f"--report={out / 'page.html'}")
    first = (out / "preferred.txt").read_text(encoding="utf-8").split()[0]
    assert outcome.code == 0 and f"\n{first} " in outcome.out and "Preferred by ann" in outcome.out
    page = (out / "page.html").read_text(encoding="utf-8")
    assert f"<mark>{first}</mark>" in page.lower() and page.count('src="data:') == 2 and "b&b" not in page
    again = cli("contrast", tmp_path / "ann", tmp_path / "b&b", f"--exclude_words={first}", "--format=csv")
    assert again.out.startswith("word,list,craig,eder") and f"\n{first}," not in again.out


def test_too_little_text_is_an_error():
    with pytest.raises(InputError, match="do not make 2 segments"):
        contrast(A, ["Only a handful of words here"])
