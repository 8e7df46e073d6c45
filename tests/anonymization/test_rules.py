"""A case is one line: `rule: text => result`, or `rule: text => -` where the rule must stay silent."""

import pytest

from stylo_tf.anonymization.engine import STRUCTURAL_RULES

# A star marks a rule that needs a dated text.
CASES = """
split_at_semicolon: Мы долго ждали поезда; на улице шел дождь. => Мы долго ждали поезда. На улице шел дождь.
split_at_semicolon: Мы купили три вещи: хлеб; молоко и сыр. => -
split_before_conjunction: Я долго искал ключи, но они лежали в кармане. => Я долго искал ключи. Но они лежали в кармане.
split_before_conjunction: Он не только пришел вовремя, но и принес цветы. => -
split_before_conjunction: Я знал, что он придет, а она останется дома. => -
split_between_clauses: Я тайком уехал от отца, он запрещал мне учиться. => Я тайком уехал от отца. Он запрещал мне учиться.
split_between_clauses: Когда я уехал от отца, он запретил мне писать. => -
split_at_colon: Сестра широко открыла глаза: она ничего не знала о письме. => Сестра широко открыла глаза. Она ничего не знала о письме.
split_at_colon: Брат сказал мне так: я уеду завтра утром. => -
join_at_conjunction: Я долго искал ключи. Но они лежали в кармане. => Я долго искал ключи, но они лежали в кармане.
join_at_conjunction: Я долго искал ключи.\\nНо они лежали в кармане. => -
*join_with_semicolon: Брат вернулся домой поздно. Он очень устал. => Брат вернулся домой поздно; он очень устал.
ellipsis_to_full_stop: Мы долго молчали... Потом стемнело. => Мы долго молчали. Потом стемнело.
ellipsis_to_full_stop: Я хотел сказать, что... Впрочем, неважно. => -
*full_stop_to_ellipsis: Мы долго сидели у окна. => Мы долго сидели у окна…
full_stop_to_ellipsis: Мы долго сидели у окна. => -
exclamation_to_full_stop: Он приехал через два дня! => Он приехал через два дня.
exclamation_to_full_stop: Как долго он ехал! => -
exclamation_after_appeal: — Идите домой. => — Идите домой!
*closing_mark_with_ellipsis: — Где он живет? => — Где он живет?..
single_closing_mark: Ты опять опоздал?! => Ты опять опоздал?
semicolon_to_comma: Мы ждали долго; но поезд не пришел. => Мы ждали долго, но поезд не пришел.
*comma_to_semicolon: Сестра долго читала книгу, брат смотрел в окно. => Сестра долго читала книгу; брат смотрел в окно.
comma_to_dash: Гости давно разошлись по домам, и мы легли спать. => Гости давно разошлись по домам — и мы легли спать.
comma_and_dash_to_comma: Мы ждали долго, — и поезд пришел. => Мы ждали долго, и поезд пришел.
dash_to_comma: Дождь стихает — но тучи еще висят. => Дождь стихает, но тучи еще висят.
dash_to_comma: Москва — большой город. => -
colon_to_dash: Я вошел в спальню: там горел свет. => Я вошел в спальню — там горел свет.
brackets_to_dashes: Наш сосед (самый старый житель дома) умер зимой. => Наш сосед — самый старый житель дома — умер зимой.
relative_clause_to_participle: Я увидел женщину, которая сидела у окна. => Я увидел женщину, сидевшую у окна.
relative_clause_to_participle: Я увидел женщину, которая придет к нам завтра. => -
relative_clause_to_participle: Я нашел письмо, которое написал брат. => -
participle_to_relative_clause: Я увидел женщину, сидевшую у окна. => Я увидел женщину, которая сидела у окна.
participle_to_relative_clause: Я увидел женщину, сидевшую у окна и читавшую книгу. => -
opening_gerund_to_verb: Закрыв дверь, он ушел домой. => Он закрыл дверь и ушел домой.
opening_gerund_to_verb: Закрыв дверь, он не ушел домой. => -
closing_gerund_to_verb: Она сидела у окна, читая книгу. => Она сидела у окна и читала книгу.
first_verb_to_gerund: Он закрыл дверь и ушел домой. => Закрыв дверь, он ушел домой.
first_verb_to_gerund: Он убедился в ошибке и ушел домой. => Убедившись в ошибке, он ушел домой.
second_verb_to_gerund: Она сидела у окна и слушала музыку. => Она сидела у окна, слушая музыку.
adverb_before_verb: — Да, — ответил он тихо. => — Да, — тихо ответил он.
adverb_before_verb: Он говорил очень тихо. => -
adverb_after_verb: — Да, — тихо ответил он. => — Да, — ответил он тихо.
object_after_verb: Я тебя понимаю. => Я понимаю тебя.
object_after_verb: Я тебя не понимаю. => Я не понимаю тебя.
object_after_verb: Я из-за тебя опоздал. => -
object_before_verb: Я понимаю тебя. => Я тебя понимаю.
object_before_verb: Отец любил его. => -
pronoun_phrase_across_verb: Он на нее посмотрел. => Он посмотрел на нее.
pronoun_phrase_across_verb: Мы с вами говорили. => -
adverb_across_subject: Я вчера купил билет. => Вчера я купил билет.
subject_before_verb: Долго ждал он письма. => Долго он ждал письма.
subject_before_verb: — Да, — сказал он брату. => -
time_adverb_before_verb: Он был уже генералом. => Он уже был генералом.
time_adverb_after_copula: Он уже был в городе. => Он был уже в городе.
copula_across_predicative: Мне трудно было дышать. => Мне было трудно дышать.
conditional_particle_across_verb: Я бы купил билет. => Я купил бы билет.
conditional_particle_across_verb: Если я бы купил билет, мы бы уехали. => Если я бы купил билет, мы уехали бы.
circumstance_across_subject: В тот вечер он работал дома. => Он в тот вечер работал дома.
phrase_after_verb: Она с удивлением смотрела на брата. => Она смотрела с удивлением на брата.
circumstance_before_verb: — Да, — сказал я с улыбкой. => — Да, — с улыбкой сказал я.
swap_object_and_direction: Она бросила в воду камень. => Она бросила камень в воду.
swap_object_and_direction: Он купил книгу о войне. => -
object_noun_after_verb: Я твое письмо получил. => Я получил твое письмо.
verb_before_new_subject: Вдруг дверь открылась. => Вдруг открылась дверь.
possessive_before_noun: Лицо его побледнело. => Его лицо побледнело.
possessive_before_noun: Отец его любил. => -
*possessive_after_noun: Его лицо побледнело. => Лицо его побледнело.
possessive_after_noun: Его лицо побледнело. => -
negative_word_across_verb: Он не сказал ничего. => Он ничего не сказал.
swap_main_and_subordinate: Если пойдет дождь, мы останемся дома. => Мы останемся дома, если пойдет дождь.
swap_main_and_subordinate: Когда брат пришел, он лег спать. => -
aside_across_subject: Конечно, мы опоздали на поезд. => Мы, конечно, опоздали на поезд.
speech_tag_to_end: — Хорошо, — сказал он. — Я приду завтра. => — Хорошо. Я приду завтра, — сказал он.
speech_tag_to_middle: — Хорошо. Я приду завтра, — сказал он. => — Хорошо, — сказал он. — Я приду завтра.
drop_opening_conjunction: И он пошел домой пешком. => Он пошел домой пешком.
drop_opening_conjunction: И я пошел домой пешком. => -
add_opening_conjunction: Мы поужинали. Потом мы легли спать. => Мы поужинали. А потом мы легли спать.
drop_conjunction_before_question: — А где ты живешь? => — Где ты живешь?
drop_opening_particle: — Да разве он служил там? => — Разве он служил там?
drop_opening_filler: Ну, мы поедем завтра утром. => Мы поедем завтра утром.
drop_question_particle: Где же ты был вчера? => Где ты был вчера?
drop_question_particle: В то же время он молчал? => -
add_question_particle: — Где ты видишь рога? => — Где же ты видишь рога?
drop_emphatic_particle: Я ведь говорил тебе. => Я говорил тебе.
drop_attached_particle: А спросите-ка брата. => А спросите брата.
drop_attached_particle: Кто-то стучит, но не тут-то было. => -
drop_repeated_subject: Я хотел уйти, но я не смог. => Я хотел уйти, но не смог.
drop_repeated_subject: Он сказал, что он придет. => -
add_repeated_subject: Я знаю, что не успею. => Я знаю, что я не успею.
drop_own_possessive: Он поднял свою руку. => Он поднял руку.
toggle_then: Если он придет, то мы начнем. => Если он придет, мы начнем.
toggle_then: Если он придет, мы начнем. => Если он придет, то мы начнем.
toggle_about_that: Я узнал о том, что брат уехал. => Я узнал, что брат уехал.
drop_purpose_conjunction: Он пришел, чтобы проститься. => Он пришел проститься.
toggle_repeated_preposition: Они жили в городах и в селах. => Они жили в городах и селах.
toggle_link_between_adjectives: У него тихий и ровный голос. => У него тихий, ровный голос.
toggle_link_between_adjectives: Там стоят старые и новые дома. => -
last_verb_without_conjunction: Он встал, оделся и вышел из дома. => Он встал, оделся, вышел из дома.
last_verb_with_conjunction: Он надел пальто, вышел на улицу. => Он надел пальто и вышел на улицу.
last_verb_with_conjunction: Кто-то ходил за окном, скрипел снег. => -
clauses_without_conjunction: Гости уехали в город, и мы легли спать. => Гости уехали в город, мы легли спать.
colon_for_that: Он знал, что она придет утром. => Он знал: она придет утром.
colon_for_that: Он не знал, что она придет утром. => -
colon_for_because: Мы остались дома, потому что шел сильный дождь. => Мы остались дома: шел сильный дождь.
and_also_in_list: Согласно договору организация предоставляет паспорт, справку и выписку. => Согласно договору организация предоставляет паспорт, справку, а также выписку.
add_subject_after_but: Он долго стучал в дверь, но не дождался ответа. => Он долго стучал в дверь, но он не дождался ответа.
instrumental_ending: Он махнул рукою. => Он махнул рукой.
*instrumental_ending: Он махнул рукой. => Он махнул рукою.
instrumental_ending: Он махнул рукой. => -
soft_sign_in_suffix: Он ждал с нетерпеньем. => Он ждал с нетерпением.
soft_sign_in_suffix: Он придет в воскресенье. => -
comparative_ending: Веди себя скромней. => Веди себя скромнее.
""".strip().splitlines()  # noqa: E501


@pytest.mark.parametrize("case", CASES)
def test_rule(case, offers):
    rule, _, example = case.partition(": ")
    text, expected = example.replace("\\n", "\n").split(" => ")
    found = offers(text, rule.lstrip("*"), dated=rule.startswith("*"))
    assert not found if expected == "-" else expected in found, f"{case} gave {found}"


def test_every_rule_has_a_case_in_which_it_fires():
    rules = {rule.__name__ for family in STRUCTURAL_RULES for some in family.by_trigger.values() for rule in some}
    assert rules == {case.partition(":")[0].lstrip("*") for case in CASES if not case.endswith("=> -")}
