"""The marks around what is set off in a sentence, and those that a writer may leave out."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Patch, Proposal, Rules
from stylo_tf.anonymization.ru.rules.punctuation import as_mark, lone_dash
from stylo_tf.anonymization.ru.syntax.borders import is_main, is_subordinate
from stylo_tf.anonymization.ru.syntax.clauses import COORDINATORS, has_predicate, is_enclosed, is_finite
from stylo_tf.anonymization.ru.syntax.phrases import noun_phrase
from stylo_tf.anonymization.ru.syntax.seams import delete, insert_after, replace
from stylo_tf.text.typography import DASH

RULES = Rules(families.PUNCTUATION)

_SPECIFYING = (
    "то есть",
    "особенно",
    "в том числе",
    "а именно",
    "в особенности",
    "преимущественно",
    "включая",
    "например",
)
_REMARKS = (
    *("как известно", "как говорится", "как всегда", "как обычно", "как водится", "как оказалось", "как выяснилось"),
    *("как мне", "как я уже", "как мы", "как видно", "как говорят", "по словам", "по мнению", "по крайней мере"),
    *(
        "по его словам",
        "по ее словам",
        "по моему мнению",
        "надо сказать",
        "к счастью",
        "к несчастью",
        "к сожалению",
        "между прочим",
    ),
    *("по обыкновению", "по своему обыкновению", "честно говоря", "по правде", "на мой взгляд"),
)
# At the head of a sentence these need no comma, though many writers put one.
_LOOSE_OPENERS = (
    *("тем не менее", "между тем", "при этом", "однако", "к тому же", "поэтому", "в итоге", "в результате", "вдруг"),
    *("иногда", "теперь", "потом", "затем", "ведь", "все-таки", "также", "сейчас", "сегодня", "притом"),
)
# These take a comma or go without, as the writer likes.
_EITHER_WAY = ("в конце концов", "на самом деле", "в принципе", "в целом", "в любом случае", "прежде всего", "ну")


def _opens_with(words: list[Word], phrases: tuple[str, ...]) -> bool:
    return f"{' '.join(word.form for word in words[:4])} ".startswith(tuple(f"{phrase} " for phrase in phrases))


def _names_again(noun: Word, phrase: list[Word]) -> bool:
    """Whether a phrase is in apposition to the name of a subject: «Петров, наш сосед, уехал»."""
    found = noun_phrase(phrase[0])
    if not found or not noun.has("NOUN", "anim", "nomn", "sing") or not (noun.is_name and len(phrase) >= 2):
        return False
    verb = phrase[-1].after.after
    return found[0].has("anim", "nomn", "sing") and not found[0].is_name and is_finite(verb) and verb.has("sing")


@RULES.at(",")
def commas_to_brackets(comma: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """Or to dashes."""
    if comma.before.is_mark or comma.after.is_mark or comma.before.form in (*COORDINATORS, "что", "как", "если"):
        return
    inside = comma.after.clause()
    closing, after = inside[-1].after, inside[-1].after.after
    if closing.form != "," or after.is_mark or len(inside) > 9 or sentence.has_any({"(", ")"}) or is_enclosed(comma):
        return
    specifies = _opens_with(inside, _SPECIFYING) and len(inside) > 2 and not has_predicate(inside)
    if not (specifies or (_opens_with(inside, _REMARKS) and len(inside) > 2) or _names_again(comma.before, inside)):
        return
    # Both commas must be this phrase's own: the clause that it interrupts goes on after it.
    earlier, later = comma.before.clause(), after.clause()
    if has_predicate(earlier) or not has_predicate(later) or is_subordinate(later) or after.pos in ("CONJ", "GRND"):
        return
    if not any(word.relation.startswith("nsubj") for word in earlier) or any(w.relation == "nsubj" for w in later):
        return
    if not sentence.in_dialogue:
        yield Proposal(
            [replace(comma, comma, " (")._replace(end=comma.after.start), as_mark(closing, ")")], 1.2, (comma.after,)
        )
    if not any(word.form == DASH for word in sentence.words[1:]):
        yield Proposal([as_mark(comma, DASH), as_mark(closing, DASH)], 1.2, (sentence.words[-1],))


@RULES.at(",")
def dash_before_detail(comma: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«…, особенно зимой.» becomes «… — особенно зимой.» or «… (особенно зимой).»"""
    if comma.before.is_mark or comma.after.is_mark or not _opens_with(detail := comma.after.clause(), _SPECIFYING):
        return
    end = detail[-1].after
    if end.form == "." and len(detail) > 1 and has_predicate(comma.before.clause()) and not has_predicate(detail):
        yield from lone_dash(comma, sentence, 1.0)
        if not sentence.in_dialogue and not sentence.has_any({"("}):
            opening = replace(comma, comma, " (")._replace(end=comma.after.start)
            yield Proposal([opening, replace(end, end, ").")], 1.2, (comma.after,))


@RULES.at("(")
def brackets_to_dashes(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """Or to commas."""
    closing = next((word for word in mark.following() if word.is_mark and word.form != ","), None)
    first = mark.after
    if not closing or closing.form != ")" or mark.before.is_mark or mark.start == mark.before.end or first.is_mark:
        return
    inside = [word for word in mark.following() if word.index < closing.index]
    ends = closing.after.form == "."
    if not first.text.islower() or any(word.pos in ("NUMB", "UNKN") for word in inside) or len(inside) < 2:
        return
    if closing.after.is_mark and not ends:
        return

    def marks(text: str) -> list[Patch]:
        opening = Patch(mark.before.end, first.start, f"{text} ", mark.index, mark.index + 1)
        return [opening, Patch(closing.before.end, closing.end, "" if ends else text, closing.index, closing.index + 1)]

    # A condition with its own result would read as the outer clause's.
    if first.form in ("если", "хотя") and any(word.form == "," for word in inside):
        return
    leans = _opens_with(inside, (*_SPECIFYING, *_REMARKS, "хотя", "если", "но", "а не")) or first.lemma == "который"
    if leans:
        yield Proposal(marks(","), 0.8, (first,))
    # Dashes may hold a brief remark, or what names the subject again. A gloss needs its brackets.
    remarks = is_main(first.clause()) and (ends or len(inside) <= 8)
    renames = first.pos in ("NOUN", "ADJF") and first.has("nomn") and is_finite(closing.after)
    describes = len(inside) >= 3 and mark.before.pos not in ("CONJ", "PREP") and (remarks or renames)
    if first.lemma != "который" and (leans or describes) and not sentence.has_any({DASH}):
        yield Proposal(marks(f" {DASH}"), 0.8, (first, sentence.words[-1]))


@RULES.at(DASH)
def dashes_to_brackets(dash: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    dashes = [word for word in sentence.words if word.form == DASH]
    if len(dashes) != 2 or dash is not dashes[0] or sentence.in_dialogue or sentence.has_any({"(", ":", ";"}):
        return
    closing = dashes[1]
    if any(one.before.is_mark or one.after.is_mark or one.before.end == one.start for one in dashes):
        return
    earlier, later = dash.before.clause(), closing.after.clause()
    interrupted = not has_predicate(earlier) and is_finite(closing.after) and any(w.has("nomn") for w in earlier)
    if interrupted and closing.index - dash.index <= 12 and not any(word.relation == "nsubj" for word in later):
        opening = Patch(dash.start, dash.after.start, "(", dash.index, dash.index + 1)
        yield Proposal([opening, as_mark(closing, ")")], 1.0, (dash.after,))


@RULES.at(DASH)
def toggle_this_after_dash(dash: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Лень — враг успеха» and «Лень — это враг успеха»."""
    if dash.before.is_mark or dash.after.is_mark or sum(word.form == DASH for word in sentence.words[1:]) != 1:
        return
    left, right = dash.before.clause(), dash.after.clause()
    this = dash.after.form == "это"
    subject, predicate = noun_phrase(left[0]), noun_phrase(dash.after.after if this else dash.after)
    if left[0] is not sentence.first or not subject or not predicate or has_predicate([*left, *right]):
        return
    if not (subject[0].has("nomn") and predicate[0].has("nomn")) or predicate[0].is_name or sentence.is_question:
        return
    if this:
        yield Proposal([delete(dash.after, dash.after)], 0.9)
    elif right[-1].after.form == "." and len(left) > 1 and not subject[0].has("anim") and not dash.after.has("Apro"):
        yield Proposal([insert_after(dash, "это")], 1.0)


@RULES.at(*{phrase.split()[-1] for phrase in (*_LOOSE_OPENERS, *_EITHER_WAY)})
def optional_comma(last: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if last.index - sentence.first.index > 2:
        return
    phrase = " ".join(word.form for word in sentence.words if sentence.first.index <= word.index <= last.index)
    comma = last.after if last.after.form == "," else None
    first = comma.after if comma else last.after
    if first.is_mark or phrase not in (*_LOOSE_OPENERS, *_EITHER_WAY):
        return
    clause = [word for word in first.clause() if word.index >= first.index]
    plain = is_finite(first) or first.is_subject_pronoun or first.pos in ("NOUN", "PREP") or first.form == "это"
    if not plain or not has_predicate(clause) or is_subordinate(clause) or len(clause) < 3:
        return
    if comma and not any(word.form in ("словам", "мнению", "может", "кажется") for word in clause):
        yield Proposal([Patch(comma.start, comma.end, "", comma.index, comma.index + 1)], 0.7, (last, first))
    elif not comma and phrase in _EITHER_WAY and (first.is_subject_pronoun or first.form == "это"):
        # Before an event these tell of time, and a comma would make them the writer's comment.
        if phrase not in ("прежде всего", "в конце концов") or not any(word.has("VERB", "perf") for word in clause):
            yield Proposal([insert_after(last, ",")], 0.9, (last, first))
