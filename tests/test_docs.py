"""The manual's examples run, and it leaves nothing out."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import fields

import pytest
from typer.main import get_command

import pipeline
from pipeline.cli.app import app
from pipeline.coach.check.mistakes import mistakes
from pipeline.query import manual
from pipeline.rules import BUILTINS, Category, RuleSet, builtin
from tests.helpers import DATA, LATER_NIGHTS, ROOT, read, write

COMMANDS = get_command(app).commands
PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text("utf-8")


def blocks(name, language):
    found = re.findall(f"(?ms)^```{language}\n(.*?)^```", page(name))
    assert found
    return found


@pytest.fixture(autouse=True)
def beside_the_samples(in_a_folder_of_its_own):
    shutil.copytree(DATA, "data")
    shutil.copytree(LATER_NIGHTS, LATER_NIGHTS.relative_to(ROOT))


def examples(text):
    """Each command after a `$`, and the output below it. A quoted query may span lines."""
    found = "".join(re.findall(r"(?ms)^```console\n(.*?)^```", text))
    return re.findall(r'(?m)^\$ ((?:[^"\n]|"[^"]*")+)\n((?:(?!\$ ).*\n)*)', found)


def is_shown(printed, shown):
    """A line of `...` stands for any lines."""
    parts = map(re.escape, re.split(r"(?m)^\.\.\.\n", shown))
    return re.fullmatch(r"(?:.*\n)*".join(parts), printed) is not None


def follow(cli, command, shown):
    program, *words = shlex.split(command)
    if program == "cat":
        write(words[0], shown)
    elif program == "cp" and os.name == "nt":
        pytest.skip("Windows has no cp")
    elif program != "pipeline":
        assert subprocess.check_output(command, shell=True, text=True) == shown
    else:
        status, out, err = cli(*(sys.executable if word == "python" else word for word in words))
        printed = out + err if status else err + out  # notices come first, and errors last
        assert is_shown(printed, shown), f"$ {command}\n{printed}"
        assert status == bool(re.search("(?m)^(error|Wrong|Failed)", shown))


@pytest.mark.parametrize("name", PAGES)
def test_a_page_opens_with_an_example_and_its_commands_print_what_it_shows(cli, name):
    text = page(name)
    assert examples(text.split("\n## ")[0])
    assert len(examples(text)) == text.count("\n$ ")
    for file, content in re.findall(r"(?ms)Save it as `(\S+)`:\n\n```\w+\n(.*?)^```", text):
        write(file, content)
    for command, shown in examples(text):
        follow(cli, command, shown)
    for example in re.findall(r"(?m)^pipeline query --example (\S+)$", text):
        status, out, _ = cli("query", "--example", example)
        assert status == 0
        assert out.count("\n") > 2


def test_the_page_on_the_schema_has_every_relation_and_column_in_the_words_of_its_comment():
    """The page may add links and code marks, and give neighbours with one comment one row."""
    text = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", page("docs/schema.md")).replace("`", "")
    shown = []
    for section in text.split("\n### ")[1:]:
        name, comment, rest = section.split("\n\n", 2)
        tables = re.findall(r"(?m)^\| Column \| Meaning \|\n.+\n((?:\|.+\n)+)", rest)
        rows = re.findall(r"\| (.+) \| (.+) \|", "".join(tables))
        columns = [(column, meaning) for names, meaning in rows for column in names.split(", ")]
        shown.append((name, comment, columns))
    assert sorted(shown) == [
        (name, comment, [(column, each.meaning) for column, each in manual.columns()[name].items()])
        for name, comment in sorted(manual.relations().items())
    ]


def test_each_layout_on_the_page_on_input_is_read():
    section = page("docs/input.md").split("\n## Lines\n")[1]
    for line in section.split("```")[1].strip().splitlines():
        reading = read(line)
        assert len(reading.rows) > 0
        assert reading.bad == {}


def test_each_near_hand_on_that_page_is_a_bad_line_and_not_a_title():
    table = page("docs/input.md").split("| The line | Example |")[1].split("\n\n")[0]
    lines = re.findall("`(.+?)`", table)
    assert lines
    assert [line for line in lines if 1 not in read(f"{line}\nKK677 28\n").bad] == []


def test_the_readmes_python_runs(capsys):
    exec(blocks("README.md", "python")[0], {})
    out = capsys.readouterr().out
    assert "6440" in out
    assert "four of a kind" in out


def test_the_recipes_python_runs():
    pipeline.run("data/camel/input.txt")
    found = {}
    exec("".join(blocks("docs/recipes.md", "python")), found)
    assert found["shares"]["share"].sum() == pytest.approx(1)
    assert all("J" in cards for cards in found["wrong"]["cards"])
    assert len(found["wrong"]) > 10


def test_every_rule_file_in_the_manual_is_valid_and_together_they_show_every_key(cli):
    files = blocks("docs/rules.md", "toml")
    for text in files:
        status, out, _ = cli("rules", write("game.toml", text))
        assert status == 0
        assert "Warning" not in out
    keys = {field.name for field in (*fields(RuleSet), *fields(Category))}
    assert keys <= set(re.findall(r"(\w+) =", "".join(files)))


@pytest.mark.parametrize("name", COMMANDS)
def test_every_flag_is_documented_and_every_command_has_examples(cli, name):
    intro, *sections = page("docs/commands.md").split("\n## ")
    (section,) = [text for text in sections if text.startswith(f"{name}\n")]
    flags = [flag for each in COMMANDS[name].params for flag in each.opts if flag.startswith("--")]
    assert [flag for flag in flags if flag not in intro + section] == []
    assert f"  pipeline {name}" in cli(name, "--help").out.partition("Examples:")[2]


def test_every_mistake_and_exported_name_is_documented():
    ids = {mistake.id for name in BUILTINS for mistake in mistakes(builtin(name))}
    assert len(ids) == 18
    assert ids | set(pipeline.__all__) <= set(re.findall("`([^`\n]+)`", page("docs/commands.md")))


def test_every_link_leads_to_a_file_and_a_heading():
    for name in PAGES:
        for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page(name)):
            target = (ROOT / name).parent / file if file else ROOT / name
            assert target.exists()
            if anchor:
                headings = re.findall("(?m)^#+ (.+)", page(target).lower())
                assert anchor in [re.sub(r"[^\w-]", "", h.replace(" ", "-")) for h in headings]
