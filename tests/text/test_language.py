"""The sample texts are model-written."""

import pytest

from stylo_tf.errors import InputError
from stylo_tf.text.language import detect_language, require_language

RUSSIAN = "Вчера мы долго гуляли по городу, а потом зашли к друзьям. Они уже ждали нас, и чай был очень горячим. "
ENGLISH = "Yesterday we walked around the town for hours, and then we called on our friends, who had tea ready. "
OLD_RUSSIAN = "Вчера мы долго гуляли въ городѣ, а потомъ зашли къ друзьямъ. Они уже ждали насъ, и чай былъ горячъ. "
OTHERS = {
    "Ukrainian": "Учора ми довго гуляли містом, а потім зайшли до друзів. Вони вже чекали на нас, і чай був гарячий. ",
    "Belarusian": "Учора мы доўга гулялі па горадзе, а потым зайшлі да сяброў. Яны ўжо чакалі нас, і чай быў гарачы. ",
    "Bulgarian": "Вчера се разхождахме дълго из града, а после отидохме при приятели. Те вече ни чакаха и чаят "
    "беше топъл, така че седнахме да говорим за това, което се е случило. ",
    "French": "Hier, nous avons marché dans la ville, puis nous sommes allés chez des amis. Le thé était prêt. ",
    "German": "Gestern sind wir lange durch die Stadt gegangen und haben dann Freunde besucht. Der Tee war heiß. ",
    "Spanish": "Ayer paseamos mucho por la ciudad y luego he ido a casa de unos amigos. El té estaba caliente. ",
    "Dutch": "Gisteren had ik door de stad gewandeld en daarna is een vriend gekomen, of het nu laat was of niet. ",
    "Greek": "Χθες περπατήσαμε πολύ στην πόλη και μετά πήγαμε σε φίλους. ",
}
CODE = "def total(rows):\n    result = sum(row.price * row.count for row in rows)\n    return round(result, 2)\n"
SAMPLES = {
    "short post": ("ru", "Привет! Как дела?"),
    "slang": ("ru", "норм, го завтра в кино)) лол"),
    "brands": ("ru", "Купил iPhone Pro Max и MacBook Air, доволен. https://example.org/a/long/english/path"),
    "capitals": ("ru", RUSSIAN.upper() * 9),
    "Russian list": ("ru", "- хлеб\n- молоко\n- свежие яблоки\n- чёрный чай\n- масло для жарки\n" * 3),
    "long Russian list": ("ru", "Купить хлеб, молоко, свежие яблоки, чёрный чай, новые полотенца, мыло. " * 12),
    "Russian with code": ("ru", f"Вот моя функция, она не работает:\n```python\n{CODE * 9}```\nЧто не так?"),
    "Russian quoting French": ("ru", (RUSSIAN + OTHERS["French"]) * 9),
    "Russian quoting Ukrainian": ("ru", RUSSIAN * 9 + OTHERS["Ukrainian"]),
    "short English": ("en", "Nice photo, thanks!"),
    "English accents": ("en", "The café was naïve about its décor, and so was Zoë."),
    "English list": ("en", "- bread\n- milk\n- fresh apples\n- black tea\n"),
    "English quoting Russian": ("en", ENGLISH * 9 + RUSSIAN),
    "novel": ("en", OTHERS["French"] * 20 + ENGLISH * 2000),
    "a third Ukrainian": ("ru", RUSSIAN * 2 + OTHERS["Ukrainian"]),
    "repetitive": ("ru", "Вчера шёл дождь, и я сидел дома. " * 40),
    "misread encoding": ("other", (RUSSIAN * 9).encode("cp1251").decode("koi8-r")),
    "numbers": ("other", "12 34 56.7 —"),
    "Chinese": ("other", "昨天我们在城里走了很久。"),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_samples(name):
    language, text = SAMPLES[name]
    assert detect_language(text) == language


@pytest.mark.parametrize("copies", [2, 20])
@pytest.mark.parametrize("name", OTHERS)
def test_neighbouring_languages_are_not_taken_for_ours(name, copies):
    assert detect_language(OTHERS[name] * copies) == "other"


@pytest.mark.parametrize(
    ("text", "language", "cause"),
    [
        (RUSSIAN, "en", "is Russian, not English"),
        (ENGLISH, "ru", "is English, not Russian"),
        (OTHERS["Ukrainian"], "ru", "neither English nor Russian"),
        (OLD_RUSSIAN, "ru", "pre-1918"),
        (OLD_RUSSIAN, "en", "is Russian, not English"),
    ],
    ids=range(5),
)
def test_a_mismatch_is_named(text, language, cause):
    with pytest.raises(InputError, match=f"post.txt: .*{cause}"):
        require_language(text, language, "post.txt", "Use another model")
