import argparse
import re
import sys
from pathlib import Path

import pytest

import stylo_tf
from stylo_tf.cli.language import WRITERS_COMMANDS
from stylo_tf.cli.main import _parser, main
from stylo_tf.text import reading
from stylo_tf.translation import catalogue, translate
from tests.support.messages import Messages

PACKAGE = Path(stylo_tf.__file__).parent
# What the writer's commands run.
SOURCES = """anonymization/**/*.py editor/*.py text/formats/*.py text/reading.py text/language.py text/morphology.py
corpus/listing.py corpus/personal.py corpus/works.py corpus/tables.py corpus/pan.py atomic.py outputs.py stored.py
cli/anonymize.py cli/audit.py cli/edit.py cli/profile.py cli/writer_*.py cli/draft_options.py cli/options.py cli/main.py
models/rewriter/store.py briefs/competence.py"""


def test_every_error_of_the_writers_commands_has_russian():
    files = {file for pattern in SOURCES.split() for file in PACKAGE.glob(pattern)}
    found = Messages(sorted(files - {PACKAGE / "anonymization" / "backgrounds.py"})).found
    found |= {phrase: "reading.py" for _, *phrases in reading._SIGNATURES.values() for phrase in phrases}
    assert {"the file is empty", "it lacks {}", "Save it as DOCX or plain text"} <= set(found)
    assert {form: file for form, file in found.items() if form not in catalogue()} == {}, "add to data/messages/"


def test_every_translation_is_russian_and_keeps_its_values():
    for english, russian in catalogue().items():
        values = [f"<{number}>" for number in range(english.count("{}"))]
        assert re.search("[а-я]", russian) and all(value in russian.format(*values) for value in values), english


def test_a_value_is_translated_too_and_the_rest_is_left_alone():
    assert translate("the file is damaged (it lacks a{0}.xml)", "ru") == "файл повреждён (в нём нет a{0}.xml)"
    assert not re.search(
        "[a-z]", translate("the model gave no usable draft (a unit differs; the draft is empty)", "ru")
    )
    assert translate("an unlisted message", "ru") == "an unlisted message"


@pytest.mark.parametrize("command", WRITERS_COMMANDS)
def test_help_is_russian(command, capsys):
    [commands] = [action for action in _parser()._actions if isinstance(action, argparse._SubParsersAction)]
    parser = commands.choices[command]
    phrases = [parser.description, *(action.help for action in parser._actions if action.help)]
    assert [phrase for phrase in phrases if translate(phrase, "ru") == phrase] == []
    with pytest.raises(SystemExit):
        main([command, "--help", "--language", "ru"])
    assert not re.search(r"\b(usage|options|arguments|default|the)\b", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["audit"], "не хватает аргументов: ORIGINAL"),
        (["profile", "a", "--top=x"], "--top: недопустимое значение"),
        (["anonymize", "a", "--strength=x"], "выберите из"),
        (["anonymize", "a", "--seed=-1"], "ошибка: аргумент --seed: -1 не лежит"),
        (["edit", "--x"], "неизвестные аргументы: --x"),
    ],
)
def test_a_wrong_flag_is_explained_in_russian(arguments, said, capsys):
    with pytest.raises(SystemExit):
        main([*arguments, "--language=ru"])
    assert said in capsys.readouterr().err


def test_the_flag_outranks_the_locale(cli, monkeypatch, tmp_path):
    missing = tmp_path / "no such file"
    assert cli("profile", missing, "--language=ru").err == f"stylo-tf: {missing}: такого файла нет. Проверьте путь.\n"
    monkeypatch.setenv("LANGUAGE", "ru_RU:ru")
    assert "Проверьте путь" in cli("profile", missing).err
    assert "Check the path" in cli("profile", missing, "--language=en").err
    assert "Проверьте" not in cli("attribute", "--model", missing, missing).err


def test_a_missing_library_is_named_with_its_cure(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("stylo_tf.cli.profile.run", lambda arguments: __import__("tensorflow"))
    monkeypatch.setitem(sys.modules, "tensorflow", None)
    outcome = cli("profile", tmp_path, "--language=ru")
    assert outcome.code == 1 and re.search("tensorflow: .*не установлена.*`pip install .`", outcome.err)
