"""The pages of --help."""

import re
import shlex

import pytest

from caracole.cli.app import COMMANDS, caracole
from caracole.errors import display_width

each_page = pytest.mark.parametrize("name", ["", *COMMANDS])


def parameters(name):
    return (caracole.get_command(None, name) if name else caracole).params


@each_page
@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_page_leads_with_examples_and_fits_the_terminal(command, monkeypatch, name, language):
    monkeypatch.setenv("COLUMNS", "60")
    code, page, _ = command(*name.split(), "--help", "--lang", language)
    _usage, _summary, examples, *rest = page.split("\n\n")
    assert code == 0 and all(f"caracole {name}" in line for line in examples.splitlines())
    assert max(map(display_width, "\n".join(rest).splitlines())) <= 60
    assert not re.search(r"(?m)^ *[，。；：、）]", page)
    assert all(flag in page for option in parameters(name) for flag in option.opts if flag.startswith("-"))


@each_page
def test_a_chinese_locale_gets_no_english_sentence(command, monkeypatch, name):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    page = command(*name.split(), "-h").out
    assert page.startswith("用法：") and not re.search(r"\b(the|a|of|Default)\b ", page)


def test_wrapping_loses_nothing(command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    page = "".join(command("solve", "--help", "--lang", "zh").out.split())
    assert "方框（□?_）可以填任意一个数字。相同的字母、汉字或图形代表相同的数字。" in page


@pytest.mark.parametrize("args", ["--lang zh", "--lang zh --help", "-h --lang=zh", "--lang zh make -h"])
def test_the_language_may_come_before_the_command(command, args):
    done = command(*args.split())
    assert done.code == 0 and done.out.startswith("用法：")


@pytest.mark.parametrize("name", COMMANDS)
def test_the_examples_use_only_real_options(command, name):
    examples = command(name, "--help").out.split("\n\n")[2]
    known = {flag for option in parameters(name) for flag in option.opts}
    for line in examples.splitlines():
        words = shlex.split(line.rpartition(f"caracole {name}")[2])
        assert {word for word in words if re.match("--?[a-z]", word)} <= known
