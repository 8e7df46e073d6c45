"""What a token is. Every pattern here means the same to Python's `re` and to RE2, which TensorFlow uses.

So there is no look-around, and no class such as `\\w` or `\\s`, which the two read differently.
"""

INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
# Underscores and asterisks mark emphasis in plain text, so they belong to the layout.
BLANK = "\x00-\x20\x7f-\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000_*"
_SYMBOLS = (
    "\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\xbf×÷\u2000-\u2bff\u2e00-\u2e7f\u3000-\u3004\u3008-\u303f\u30fb\ufe30-\ufe6f"
    "\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65\U0001f000-\U0001faff"
)
# Thai, Lao, Burmese, Khmer, kana and Han put no spaces between words, so each of their characters is a token.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
    "\uff66-\uff9f\U00020000-\U000323af"
)
APOSTROPHES = "'’‘‚‛`´ʼ"
QUOTES = '"“”„‟«»‹›'
HYPHENS = "\\-\u2010\u2011"
DASHES = HYPHENS + "\u2012-\u2015\u2212"

LETTER = f"[^{BLANK}{_SYMBOLS}{INVISIBLE}ʼ]"
_SPELLING = f"[^{BLANK}{_SYMBOLS}{INVISIBLE}{_UNSPACED}ʼ]"
SPACE = f"[{BLANK}{INVISIBLE}]"

_ENGLISH_ABBREVIATIONS = (
    "Mrs|Mr|Ms|Messrs|Dr|Prof|Rev|Hon|St|Mt|Jr|Sr|Capt|Col|Gen|Lt|Sgt|Gov|Sen|Rep|Inc|Corp|Co|Ltd|vs|viz|cf|"
    "Jan|Feb|Aug|Sept|Oct|Nov|Dec"
)
_RUSSIAN_ABBREVIATIONS = "гг|гр|ул|пер|просп|обл|кв|корп|стр|ст|см|св|кн|проф|тов|тыс|напр|тел|ч|г|т"
# "I." and «Я.» end sentences far more often than they are initials.
# An ellipsis after one, as in «А...», is taken whole, for CLITIC to split off.
_ABBREVIATION = f"(?:{_ENGLISH_ABBREVIATIONS}|{_RUSSIAN_ABBREVIATIONS}|[A-HJ-ZА-ЮЁ])(?:\\.{{3,}}|\\.)"
_JOINT = f"[{INVISIBLE}]*[{HYPHENS}{APOSTROPHES}][{INVISIBLE}]*|[{INVISIBLE}]+"
_BROKEN_LINE = f"[{HYPHENS}\u00ad][ \\t]*[\\r\\n][ \\t\\r\\n]*[a-zа-яё]{_SPELLING}*"
_WORD = f"{_SPELLING}+(?:(?:{_JOINT}){_SPELLING}+|{_BROKEN_LINE})*"

TOKEN = "|".join(
    [
        "(?:[A-Za-z]\\.){2,}",
        _ABBREVIATION,
        "[0-9]+(?:[.,:/][0-9]+)+",
        _WORD,
        "[.…](?:[ \\t\\r\\n\u00a0]*[.…])*",
        f"[{DASHES}]+",
        f"[{APOSTROPHES}]{{2}}",
        f"[^{BLANK}{INVISIBLE}]",
    ]
)

# Matched against one token: the Penn Treebank writes "don't" as "do" and "n't".
_APOSTROPHE = f"[{APOSTROPHES}]"
CLITIC = f"^(.*?[A-Za-zА-яЁ])([nN]{_APOSTROPHE}[tT]|{_APOSTROPHE}(?:[sSdDmM]|re|ve|ll|RE|VE|LL)|\\.{{3,}})$"
