"""Everything that the writer is told, in English and in Russian."""

from stylo_tf.errors import InputError

LANGUAGES = ("en", "ru")

_PHRASES = {
    # Warnings
    "no_promise": (
        "This is no guarantee of anonymity. Other attackers exist, and topic, facts, timing and metadata identify people too.",
        "Это не гарантия анонимности. Есть и другие методы, а тема, факты, время публикации и метаданные тоже выдают автора.",
    ),
    "too_short": (
        "At {words} words the text is too short to tell how safe it is. Several texts taken together still give a writer away.",
        "Текст слишком короткий, чтобы оценить риск (слов: {words}). Но несколько текстов вместе всё равно выдают автора.",
    ),
    "unlike_background": (
        "The text is unlike the background corpus, which is 19th-century fiction unless you built your own. Comparisons with "
        "it partly measure genre and period. Give texts of this kind by the likely suspects with --suspects.",
        "Текст не похож на фоновый корпус (если вы не собрали свой, это проза XIX века), и сравнение с ним отчасти отражает "
        "жанр и эпоху. Передайте похожие тексты вероятных кандидатов через --suspects.",
    ),
    "text_alone": (
        "Only this text was seen. With your other texts (--own) the rewrite is safer and the check means more.",
        "Учтён только этот текст. С другими вашими текстами (--own) правка надёжнее, а проверка точнее.",
    ),
    "halves": (
        "For want of other texts, the attackers learned from the original's first half and were tested on the second.",
        "Других текстов нет, поэтому методы обучены на первой половине исходного текста и проверены на второй.",
    ),
    "guessed_writer": (
        "No --author was given, so the writer is taken to be {name}, whom the original resembles most.",
        "Параметр --author не задан, поэтому автором считается {name}: на него исходный текст похож больше всего.",
    ),
    "points_at": (
        "The result points at another suspect: {name}. That can hurt a real person. Run again, or use --strength=light.",
        "Результат указывает на другого кандидата: {name}. Это может ему навредить. Повторите запуск или задайте --strength=light.",
    ),
    "still_first": (
        "{count} of {total} attackers still rank the writer first.",
        "Автор по-прежнему на первом месте у {count} из {total} методов.",
    ),
    "not_sound": ("Changed or lost: {what}. Compare the two texts.", "Изменено или потеряно: {what}. Сравните тексты."),
    "paper_method": (
        "The paper's method barely hinders a good attacker. For protection, use the default method.",
        "Метод из статьи почти не мешает хорошему анализу. Для защиты используйте метод по умолчанию.",
    ),
    "thesaurus": (
        "Dictionary synonyms are not vetted and often change the meaning. Read every change.",
        "Словарные синонимы не проверены и часто меняют смысл. Прочитайте каждую правку.",
    ),
    # Advice
    "facts": (
        "Left as they are, and they may identify you: {kind} (lines {lines}).",
        "Оставлены без изменений и могут вас выдать: {kind} (строки {lines}).",
    ),
    "overused": (
        "{what} stands {count} times, where about {usual} is usual. Reword some of these places.",
        "{what} встречается чаще обычного: {count} вместо примерно {usual}. Перепишите некоторые из этих мест.",
    ),
    "long_sentences": (
        "Your sentences are long ({mean} words on average). Split some.",
        "У вас длинные предложения (в среднем слов: {mean}). Разбейте некоторые.",
    ),
    "short_sentences": (
        "Your sentences are short ({mean} words on average). Join some.",
        "У вас короткие предложения (в среднем слов: {mean}). Объедините некоторые.",
    ),
    "unknown_words": (
        "Misspellings, slang and coinages are telling. Check the words that the dictionary lacks (lines {lines}).",
        "Ошибки, сленг и свои словечки выдают автора. Проверьте слова, которых нет в словаре (строки {lines}).",
    ),
    "emoji": (
        "Emoji are a habit too. Take them out (lines {lines}).",
        "Эмодзи — тоже привычка. Уберите их (строки {lines}).",
    ),
    "capitals": (
        "Words in capitals are a habit too (lines {lines}).",
        "Слова заглавными буквами — тоже привычка (строки {lines}).",
    ),
    "lower_case": (
        "Sentences that start in lower case are a habit too (lines {lines}).",
        "Предложения со строчной буквы — тоже привычка (строки {lines}).",
    ),
    "yo": (
        "The letter ё is a habit too (lines {lines}). A rewrite leaves it in names and quotations, and where it tells words apart.",
        "Буква ё — тоже привычка (строки {lines}). При правке она остаётся в именах, цитатах и там, где различает слова.",
    ),
    "reread": (
        "Reread the result: an edit may be wrong. Remove details that few people know.",
        "Перечитайте результат: правка может оказаться ошибочной. Уберите подробности, известные немногим.",
    ),
    # Kinds of fact, checks and measures
    "names": ("names", "имена и названия"),
    "phones": ("phone numbers", "телефоны"),
    "emails": ("e-mail addresses", "адреса электронной почты"),
    "addresses": ("street addresses", "почтовые адреса"),
    "links": ("links and handles", "ссылки и никнеймы"),
    "dates": ("dates", "даты"),
    "identifiers": ("long numbers", "длинные номера"),
    "numbers": ("numbers and dates", "числа и даты"),
    "negations": ("negations", "отрицания"),
    "quotations": ("quotations", "цитаты"),
    "markup": ("links, code and Markdown", "ссылки, код и разметка"),
    "lines": ("lines and paragraphs", "строки и абзацы"),
    "kept_words": ("words given with --keep", "слова из --keep"),
    "unknown_forms": ("words not in the dictionary", "слова не из словаря"),
    "disagreements": ("adjectives that disagree with their noun", "несогласованные прилагательные"),
    "wrong_cases": ("wrong cases after prepositions", "неверные падежи после предлогов"),
    "doubled": ("doubled words and marks", "удвоенные слова и знаки"),
    # Headings and labels
    "anonymize_title": ("Review the rewrite", "Проверка правок"),
    "audit_title": ("Audit of a rewrite", "Аудит переписанного текста"),
    "profile_title": ("What gives this text away", "Что выдаёт автора"),
    "safe": (
        "Safe? The writer's rank among {count} candidates",
        "Безопасно ли? Место автора среди кандидатов (всего {count})",
    ),
    "sound": ("Sound? What must survive", "Точно ли? Что должно сохраниться"),
    "sensible": ("Sensible? Signs of broken language", "Грамотно ли? Признаки ошибок"),
    "words_kept": ("{share} of the words are kept, in some form.", "Сохранено слов (в любой форме): {share}."),
    "changed": ("Changes: {edits} edits and {habits} typing habits.", "Правок: {edits}, исправлений набора: {habits}."),
    "all_sound": (
        "Names, numbers, negations, quotations and layout are intact.",
        "Имена, числа, отрицания, цитаты и разметка сохранены.",
    ),
    "attacker": ("Attacker", "Метод"),
    "before": ("Before", "До"),
    "after": ("After", "После"),
    "lost": ("Lost or added", "Потеряно или добавлено"),
    "advice": ("Change by hand", "Исправьте вручную"),
    "changes": ("Changes", "Правки"),
    "how_to_review": (
        "Click a highlighted edit to reject it, and again to accept it. The ranks below are for all edits accepted: run "
        "`stylo-tf audit` on what you keep. This page holds your original text, so do not publish it.",
        "Нажмите на выделенную правку, чтобы отклонить её, и ещё раз, чтобы вернуть. Оценки ниже даны для всех правок: "
        "проверьте итог командой `stylo-tf audit`. На этой странице есть исходный текст, не публикуйте её.",
    ),
    "accept_all": ("Accept all", "Принять все"),
    "reject_all": ("Reject all", "Отклонить все"),
    "copy": ("Copy the result", "Скопировать результат"),
    "copied": ("Copied", "Скопировано"),
    "accepted": ("Accepted", "Принято"),
    "result": ("Result", "Результат"),
    "feature": ("Feature", "Признак"),
    "corpus": ("Corpus", "Корпус"),
    "text": ("Text", "Текст"),
    "deviation": ("Deviation", "Отклонение"),
    "smoothed": ("After smoothing", "После сглаживания"),
    "informative": (
        "* marks a feature that the filter keeps, and smoothing works on.",
        "* — признак отобран фильтром и сглаживается.",
    ),
    "telling": ("Furthest from the corpus", "Дальше всего от корпуса"),
    "letters": ("Letters (a letter)", "Буквы (на букву)"),
    "trigrams": ("Letter trigrams (a word)", "Триграммы букв (на слово)"),
    "words": ("Dictionary words (a word)", "Словарные слова (на слово)"),
    "punctuation": ("Punctuation (a sentence)", "Пунктуация (на предложение)"),
    "parts_of_speech": ("Parts of speech (a word)", "Части речи (на слово)"),
    # Parts of speech
    "NOUN": ("noun", "существительное"),
    "ADJF": ("adjective", "прилагательное"),
    "ADJS": ("short adjective", "краткое прилагательное"),
    "COMP": ("comparative", "сравнительная степень"),
    "VERB": ("finite verb", "личная форма глагола"),
    "INFN": ("infinitive", "инфинитив"),
    "PRTF": ("participle", "причастие"),
    "PRTS": ("short participle", "краткое причастие"),
    "GRND": ("gerund", "деепричастие"),
    "NUMR": ("numeral", "числительное"),
    "ADVB": ("adverb", "наречие"),
    "NPRO": ("pronoun", "местоимение"),
    "PRED": ("predicative", "предикатив"),
    "PREP": ("preposition", "предлог"),
    "CONJ": ("conjunction", "союз"),
    "PRCL": ("particle", "частица"),
    "INTJ": ("interjection", "междометие"),
    # Attackers
    "burrows_delta": ("Burrows's Delta", "Дельта Бёрроуза"),
    "cosine_delta": ("Cosine Delta", "Косинусная дельта"),
    "letter_bayes": ("Naive Bayes, letter n-grams", "Наивный Байес, буквенные n-граммы"),
    "tag_bayes": ("Naive Bayes, parts of speech", "Наивный Байес, части речи"),
    "char_svm": ("SVM, characters", "SVM, символы"),
    "word_svm": ("SVM, words", "SVM, слова"),
    "pos_svm": ("SVM, parts of speech", "SVM, части речи"),
}


class Wording:
    """`say = Wording("ru"); say("too_short", words=40)`"""

    def __init__(self, language: str) -> None:
        if language not in LANGUAGES:
            raise InputError(language, "advice does not come in this language", f"Choose {' or '.join(LANGUAGES)}")
        self.language = language

    def __call__(self, key: str, **values: object) -> str:
        return _PHRASES[key][LANGUAGES.index(self.language)].format(**values)
