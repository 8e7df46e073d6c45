"""Words that a line break has cut in two."""

import re
import string

_BREAK = re.compile(r"[-\u2010](?<=[^\W\d_].)[ \t]*\n\s*(?=([a-zа-яё]{1,40}))")
_SOFT_HYPHEN = re.compile(r"\u00ad(?:[ \t]*\n\s*)?")
_LAST_WORD = re.compile(r"[^\W\d_]+\Z")
_ALWAYS_HYPHENATED = re.compile(
    "(?:кое|кой|self)-.*|.*-(?:нибудь|либо|таки)|из-(?:за|под)"
    "|(?:кто|что|как|где|куда|когда|чей|кого|чего|кому|чему|кем|чем|почему)\\w{,3}-то"
)
_MARKS = string.punctuation + "“”„‘’«»…—–"
# Below this share of lines, breaks at a hyphen are those of real compounds.
_LEAST_TYPESET_SHARE = 0.005


def join_broken_words(text: str, typeset: bool = False) -> str:
    """Mends «при-\\nмер» and keeps "well-\\nknown" hyphenated, going by how the text spells each word elsewhere.

    A word that occurs only once follows the others. With no evidence at all, it is mended if the text is `typeset`.
    """
    text = _SOFT_HYPHEN.sub("", text)
    breaks = list(_BREAK.finditer(text))
    if not breaks or (not typeset and len(breaks) < _LEAST_TYPESET_SHARE * text.count("\n")):
        return text
    words = {word.strip(_MARKS) for word in set(text.lower().split())}
    hyphenated: dict[int, bool] = {}
    fixed = set()
    for cut in breaks:
        head = _LAST_WORD.search(text[max(cut.start() - 40, 0) : cut.start()])[0].lower()  # type: ignore[index]
        if _ALWAYS_HYPHENATED.fullmatch(f"{head}-{cut[1]}") and head + cut[1] not in words:
            fixed.add(cut.start())
        elif f"{head}-{cut[1]}" in words:
            hyphenated[cut.start()] = True
        elif head + cut[1] in words:
            hyphenated[cut.start()] = False
    kept = sum(hyphenated.values())
    usually_kept = 2 * kept >= len(hyphenated) if hyphenated else not typeset
    hyphenated |= dict.fromkeys(fixed, True)
    return _BREAK.sub(lambda cut: "-" if hyphenated.get(cut.start(), usually_kept) else "", text)
