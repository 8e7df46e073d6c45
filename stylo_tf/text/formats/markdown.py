"""The prose of a Markdown file."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from stylo_tf.errors import InputError
from stylo_tf.text.formats import limits
from stylo_tf.text.formats.markup import paragraphs, scan
from stylo_tf.text.formats.pages import HTML

# YAML or TOML. A rule with prose under it is not front matter, so a key must come first, after any comments.
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\n(?:[ \t]*(?:#[^\n]*)?\n){0,50}[\w-]+ ?[:=].{0,20000}?\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)",
    re.DOTALL,
)
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]{1,40}\]:?")
_RUSSIAN_SPEECH = re.compile(r"""[«"„(.…*_]*[А-ЯЁ].*[.!?…:»"][)*_]*""", re.DOTALL)
_PIECE = re.compile(r".{1,20000}[^\n]{0,5000}\n?", re.DOTALL)


def _bound_inline_work(state: StateCore) -> None:
    """Within a paragraph, the parser's time grows with the square of its length, and with the depth of brackets."""
    state.md.options["maxNesting"] = 4
    state.tokens = [
        piece
        for token in state.tokens
        for piece in (
            [token.copy(content=content, children=[]) for content in _PIECE.findall(token.content)]
            if token.type == "inline" and len(token.content) > 20_000
            else [token]
        )
    ]


def _keep_dialogue_dashes(tokens: list[Token]) -> None:
    """To Markdown, «- Привет!» is a list item; to its writer, it is a line of dialogue."""
    for item, inline in zip(tokens, tokens[2:], strict=False):
        if (
            item.type == "list_item_open"
            and item.markup == "-"
            and inline.children
            and _RUSSIAN_SPEECH.fullmatch(inline.content)
        ):
            inline.children.insert(0, Token("text", "", 0, content="- "))


def markdown_text(markdown: str, source: object) -> str:
    """Leaves out front matter, fenced code, pictures and link addresses. Takes text with `\\n` for line ends."""
    if front_matter := _FRONT_MATTER.match(markdown):
        markdown = markdown[front_matter.end() :]
    parser = MarkdownIt("commonmark", {"maxNesting": limits.MAX_MARKDOWN_NESTING + 2, "breaks": True})
    # Writers indent their paragraphs, which Markdown would take for code.
    parser.enable(["table", "strikethrough"]).disable("code")
    parser.core.ruler.after("block", "bound_inline_work", _bound_inline_work)
    tokens = parser.parse(_FOOTNOTE_MARK.sub("", markdown))
    if any(token.level > limits.MAX_MARKDOWN_NESTING for token in tokens):
        cause = f"its quotations or lists are nested deeper than the limit of {limits.MAX_MARKDOWN_NESTING}"
        raise InputError(source, cause, "Flatten them, or name the file .txt")
    _keep_dialogue_dashes(tokens)
    return paragraphs(scan(parser.renderer.render(tokens, parser.options, {}), is_html=True), HTML).text
