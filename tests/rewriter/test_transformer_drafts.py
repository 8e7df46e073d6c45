from collections import Counter

from stylo_tf.anonymization import Anonymizer
from stylo_tf.anonymization.drafts.transformer import FAMILY, TransformerDrafts, sentence_changes
from stylo_tf.anonymization.engine.changes import apply_changes
from stylo_tf.briefs.plain import model_words

ODD = "Не хочу я сегодня работать. Вернулся он домой поздно. Мы можем на него рассчитывать. Книгу эту я давно читал."


class Fixed:
    name = "fixed"

    def drafts(self, sentences, check):
        return [[sentence.replace("не ", ""), sentence.replace("Вчера я", "Я вчера")] for sentence in sentences]


def test_drafts_have_the_same_words_and_leave_links_and_quotations():
    sentences = [f"{sentence}." for sentence in ODD.rstrip(".").split(". ")]
    found = TransformerDrafts().drafts([*sentences, "Вернулся он на example.com поздно.", "Вернулся «он» домой."], None)
    assert any(found[:-2]) and not any(found[-2:])
    for sentence, drafts in zip(sentences, found, strict=False):
        assert all(
            draft != sentence and Counter(model_words(draft)) == Counter(model_words(sentence)) for draft in drafts
        )


def test_a_draft_with_a_fault_gives_way_to_the_next():
    text = "- Вчера я не подписал договор.\n\nОн сказал: «Поздно. Вчера я не подписал договор. Все»."
    plan = Anonymizer().prepare(text)
    changes = list(sentence_changes(plan.parsed, Fixed(), plan.checker))
    assert apply_changes(text, changes) == text.replace("Вчера я", "Я вчера", 1)


def test_only_the_papers_method_ends_with_the_transformer():
    def families(method, rewriter=None):
        plan = Anonymizer(rewriter=rewriter).prepare(ODD)
        return {change.family for change in plan.revise(method=method, seed=0).changes}

    assert FAMILY in families("paper")
    assert FAMILY not in families("guided") | families("paper", "none")
