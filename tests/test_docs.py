"""The manual's examples run, and it leaves nothing out."""

import re
import shlex
import shutil
from dataclasses import fields

import pytest
import typer

import pipeline
from pipeline.cli.app import app
from pipeline.coach.check.mistakes import mistakes
from pipeline.rules import BUILTINS, Category, RuleSet, builtin
from tests.helpers import DATA, ROOT, ask, write

COMMANDS = typer.main.get_command(app).commands


def page(name):
    return (ROOT / name).read_text("utf-8")


def blocks(name, language):
    found = re.findall(f"(?ms)^```{language}\n(.*?)^```", page(name))
    assert found
    return found


@pytest.fixture(autouse=True)
def beside_the_samples(in_a_folder_of_its_own):
    shutil.copytree(DATA, "data")


@pytest.mark.parametrize("name", ["README.md", "docs/commands.md"])
def test_a_pages_commands_print_what_it_shows(cli, name):
    assert_prints_what_it_shows(cli, name)


def assert_prints_what_it_shows(cli, name):
    for example in "".join(blocks(name, "console")).split("$ pipeline ")[1:]:
        command, _, shown = example.partition("\n")
        assert cli(*shlex.split(command)).out == shown


def test_a_player_can_follow_the_page_on_histories(cli):
    shutil.copytree(ROOT / "sql", "sql")
    for command in "".join(blocks("docs/histories.md", "sh")).splitlines():
        status, out, _ = cli(*shlex.split(command)[1:])
        assert (status, out.count("\n") > 2) == (0, True)
    assert_prints_what_it_shows(cli, "docs/histories.md")


def test_the_readmes_python_runs(capsys):
    exec(blocks("README.md", "python")[0], {})
    out = capsys.readouterr().out
    assert ("6440" in out, "four of a kind" in out) == (True, True)


def test_a_designer_can_follow_the_page_on_rules(cli):
    write("jacks.toml", blocks("docs/rules.md", "toml")[0])
    for command in blocks("docs/rules.md", "sh")[0].splitlines():
        assert cli(*shlex.split(command)[1:]).status == 0
    assert ask("select distinct rules, deals from standings") == [("four-card-jacks", 1000)]


def test_every_rule_file_on_that_page_is_valid_and_together_they_show_every_key(cli):
    files = blocks("docs/rules.md", "toml")
    for text in files:
        status, out, _ = cli("rules", write("game.toml", text))
        assert (status, "Warning" in out) == (0, False)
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


def test_every_link_leads_to_a_file():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [p.parent / link for p in pages for link in re.findall(r"\]\(([^)#]+)", page(p))]
    assert [link for link in links if not link.exists()] == []
