"""What Project Gutenberg, lib.ru and other services add around a text."""

import re

_FLAGS = re.IGNORECASE | re.MULTILINE
_GUTENBERG_START = re.compile(
    r"^[ *]{0,9}(?:START OF TH(?:E|IS) PROJECT GUTENBERG(?:[^*]{0,400}\*\*\*|.*)|END[* ]THE SMALL PRINT.*)", _FLAGS
)
_GUTENBERG_END = re.compile(r"^[ *]{0,9}END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG", _FLAGS)
# Some early files have no line that marks the start, and their licence at the foot.
_GUTENBERG_FILE_NAME = re.compile(r"^\*+This file should be named.{0,1500}?\n[ \t]*\n[ \t]*\n", _FLAGS | re.DOTALL)
_GUTENBERG_FOOT = re.compile(r"^[ *]{0,9}(?:(?:The )?Project Gutenberg(?:'s)? E-?text|START\**THE SMALL PRINT)", _FLAGS)
_GUTENBERG_CREDIT = re.compile(
    r"\s*(?:(?:This e-?(?:text|book|file) was )?(?:produced|prepared|transcribed|scanned) (?:by|from)"
    r"|E-?text prepared by|Note: Project Gutenberg|Transcriber.s note).{0,600}?\n[ \t]*\n",
    re.IGNORECASE | re.DOTALL,
)
_GUTENBERG_INSERT = re.compile(r"\[(?:Illustration|Transcriber.s note)[^\[\]]{0,1000}\]", re.IGNORECASE)

# Credits are looked for only within this many characters of either end.
_EDGE = 3000
_LIBRARY_LINE = re.compile(
    r"\W{0,9}(?:"
    r"Lib\.ru(?:/\w+)?:|.{0,80}\[Регистрация\]|Связаться с программистом сайта"
    r"|(?:Популярность: \d.{0,20})?Last-modified: "
    r"|Оставить комментарий\W*$|Комментарии: \d+, последний|Обновлено: \d\d/\d\d/\d{4}"
    r"|Оценка: \d.{0,20}\*\d|Ваша оценка:"
    r"|Скачать FB2|Copyright .{0,80}lib\.ru|OCR(?:[:,&]| ?[&и/+,-] ?(?:spell|вычит|правк|корр|ред)| by )|Spellcheck"
    r"|Оригинал (?:этого текста|здесь|находится)|Спасибо, что скачали книгу"
    r"|(?:Все книги автора|Эта же книга в других форматах|Другие книги серии.{0,99}|Оставить отзыв о книге): http"
    r")",
    re.IGNORECASE,
)
# These are a library's only where a line of the first kind stands beside them.
_COMPANION_LINE = re.compile(
    r"\W{0,9}(?:Приятного чтения!|Год: \d{4}|Статистика\W*$|Иллюстрации/приложения|шедевр\b.{0,20}замечательно"
    r"|(?:шедевр|замечательно|очень хорошо|хорошо|нормально"
    r"|Не читал|терпимо|посредственно|плохо|очень плохо|не читать)\s*$"
    r"|\w+ ?: (?:Проза|Поэзия|Публицистика|Драматургия|Критика|Мемуары|Переводы)\b"
    r"|Copyright |https?://\S+\s*$)|\W*©"
)
_FENCED = re.compile(r"^[ \t]*([-=])\1{19,}[ \t]*\n(.{0,1500}?)^[ \t]*\1{20,}[ \t]*$", re.DOTALL | re.MULTILINE)
_CREDIT = re.compile(
    r"OCR|spellcheck|lib\.ru|copyright|©|https?://|\S@\S|\bизд[.:]|издани|издательств|источник:|сканирован|вычитка"
    r"|собр(?:\.|ание) соч|\b[МЛ]\.[:,]|origin:",
    re.IGNORECASE,
)
_LONGEST_CREDIT = 300
_FIRST_COMMENT = re.compile(r"^\[a\](?=[^\s(:\[])", re.MULTILINE)
_COMMENT_LABEL = re.compile(r"^\[[a-z]{1,2}\]", re.MULTILINE)


def _without_gutenberg(text: str) -> str:
    if "Gutenberg" not in text and "GUTENBERG" not in text:
        return text
    start = _GUTENBERG_START.search(text, 0, 30_000)
    licence_is_last = not start or (
        "SMALL PRINT" in start[0].upper() and _GUTENBERG_END.match(text[start.end() :].lstrip())
    )
    if licence_is_last and (header := _GUTENBERG_FILE_NAME.search(text, 0, 30_000)):
        foot = _GUTENBERG_FOOT.search(text, header.end())
        text, start = text[header.end() : foot.start() if foot else None], header
    elif start:
        text = text[start.end() :]
        for _ in range(3):
            text = text[credit.end() :] if (credit := _GUTENBERG_CREDIT.match(text)) else text
    if end := _GUTENBERG_END.search(text):
        text = text[: end.start()]
    return _GUTENBERG_INSERT.sub("", text) if start or end else text


def _without_credits(edge: str) -> str:
    edge = _FENCED.sub(lambda block: "" if _CREDIT.search(block[2]) else block[0], edge)
    lines = edge.split("\n")
    if not any(map(_LIBRARY_LINE.match, lines)):
        return edge
    return "\n".join(
        line
        for line in lines
        if len(line) > _LONGEST_CREDIT or not (_LIBRARY_LINE.match(line) or _COMPANION_LINE.match(line))
    )


def without_reviewers_comments(text: str) -> str:
    """Google Docs marks a comment's place in a text file with `[a]`, and appends it as a line that starts so."""
    first = _FIRST_COMMENT.search(text)
    if not first or "[a]" not in text[: first.start()]:
        return text
    labels = set(_COMMENT_LABEL.findall(text, first.start()))
    return re.sub(r"\[[a-z]{1,2}\]", lambda mark: "" if mark[0] in labels else mark[0], text[: first.start()])


def without_boilerplate(text: str) -> str:
    """Takes text with `\\n` for line ends. The title and the author's name stay where the book itself has them."""
    text = _without_gutenberg(text)
    head_end, tail_start = text.find("\n", _EDGE) + 1, text.rfind("\n", 0, -_EDGE) + 1
    if not 0 < head_end <= tail_start:
        head_end = tail_start = len(text)
    return _without_credits(text[:head_end]) + text[head_end:tail_start] + _without_credits(text[tail_start:])
