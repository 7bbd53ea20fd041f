import pytest

from pipeline.errors import UsageError
from pipeline.rules import BUILTINS, builtin, find, find_all
from pipeline.rules.built_in import FOLDER
from tests.helpers import write

HIGH = '{name = "high"}'


@pytest.mark.parametrize("name", BUILTINS)
def test_a_built_in_is_a_file_that_a_user_could_have_written(name):
    text = (FOLDER / f"{name}.toml").read_text().replace(f'name = "{name}"', 'name = "mine"', 1)
    mine = find(write("mine.toml", text))
    assert mine.definition == builtin(name).definition.replace(name, "mine", 1)


def test_every_built_in_file_is_listed():
    assert sorted(path.stem for path in FOLDER.iterdir()) == sorted(BUILTINS)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("hand_sise = 3", r"hand_sise: unknown key \(did you mean hand_size\?\)"),
        ("hand_size = 6", "hand_size: found 6, expected 2 to 5"),
        ('hand_size = "3"', 'hand_size: found "3", expected a valid integer'),
        ("hand_size = true", "hand_size: found true"),
        ('scoring = "points"', "scoring: .*'bids' or 'showdown'"),
        ('ranks = "23X"', "ranks: found 'X'"),
        ('ranks = "2234"', "ranks: 2 is there twice"),
        ('ranks = "AK"\nsuits = "H"', "ranks: a deck of 2 cards is less than a hand"),
        ('suits = "CDHX"', "suits: found 'X'"),
        ('ranks = "6789TJQKA"\nwild = "2"', "wild: found '2'"),
        ("jokers = 3", "jokers: found 3"),
        ('jokers = 1\nsuits = ""', "jokers: without suits"),
        ("use_hole = [2, 2]", "use_hole: only a game with a board"),
        ("hole = 2\nuse_hole = [2, 3]", r"use_hole: found \[2, 3\]"),
        ("hole = 2\nuse_hole = 2", "use_hole: expected two whole numbers"),
        ("hole = 9", "hole: found 9"),
        ('hole = 2\nscoring = "bids"', "hole: a game with bids has no board"),
        ("categories = []", "categories: found 0"),
        ('categories = [{name = "pair", groups = [2]}]', "categories: the hand .* meets none"),
        (f"categories = [{HIGH}, {HIGH}]", r"categories\[2\].name: 'high' is used twice"),
        (f'categories = [{HIGH}, {{name = "x", group = [2]}}]', r"\[2\].group: unknown key"),
        (f'categories = [{HIGH}, {{name = "x", groups = [4, 2]}}]', r"\[2\].groups: found"),
        (f'categories = [{HIGH}, {{name = "x", groups = [2], flush = true}}]', "no rank twice"),
        (f'categories = [{HIGH}, {{name = "x", top = "Z"}}]', r"\[2\].top: found 'Z'"),
        (f'suits = ""\ncategories = [{HIGH}, {{name = "x", flush = true}}]', "has no suits"),
        ("hand_size = 7", "set cards instead"),
        ("cards = 4", r"cards: found 4, expected 5 \(hand_size\) to 7"),
        ("cards = 7\nhole = 2", "cards: a game with a board"),
        ('wins = "low"', "wins: .*'highest' or 'lowest'"),
        ('qualifier = "8"', "qualifier: only a low has one"),
        ('low = "razz"\nqualifier = 8', 'as in qualifier = "8"'),
        ('low = "mine.toml"', "low: .*cannot split the pot again"),
        ('low = "omaha-hi-lo"', "low: .*cannot split the pot again"),
        ('low = "short-deck"', "low: short-deck has no rank 2"),
        ('low = "raz"', "low: .*did you mean razz"),
        ("rainbow = true", "rainbow: each card needs a suit"),
        (f'categories = [{HIGH}, {{name = "x", wilds = 1}}]', r"\[2\].wilds: expected two"),
        (f'categories = [{HIGH}, {{name = "x", size = 3}}]', "needs rainbow = true"),
        ('wild = "2"\ncategories = [{name = "x", wilds = [0, 0]}]', "meets none"),
        ("hand_size = = 3", "not valid TOML.*line 3"),
        pytest.param("#" * 2**20, "1 MiB at most", id="too large"),
    ],
)
def test_a_fault_names_the_file_and_the_key(keys, message):
    path = write("mine.toml", f'name = "mine"\nextends = "poker"\n{keys}\n')
    with pytest.raises(UsageError, match=f"^mine.toml: .*{message}"):
        find(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "poker"', "name: this key is missing"),
        ('name = "mine"', "categories: this key is missing"),
        ('name = "Poker"\nextends = "poker"', "name: Poker is a built-in"),
        ('name = "mine"\nextends = "pokr"', r"extends: .*did you mean poker\?"),
        ('name = "mine"\nextends = "mine.toml"', "extends: .*in a loop"),
    ],
)
def test_a_name_and_a_parent_are_checked(text, message):
    with pytest.raises(UsageError, match=message):
        find(write("mine.toml", text))


def test_a_file_extends_one_beside_it():
    write("games/base.toml", 'name = "base"\nextends = "poker"\nwild = "j"')
    rules = find(write("games/mine.toml", 'name = "mine"\nextends = "base.toml"\njokers = 1'))
    assert (rules.name, rules.wild, rules.jokers, rules.ace_low) == ("mine", "J", 1, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_read(encoding):
    path = write("mine.toml", 'name = "mine"\r\nextends = "camel"\r\n'.encode(encoding))
    assert find(path).scoring == "bids"


def test_two_different_files_may_not_share_a_name():
    files = [write(f"{w}.toml", f'name = "x"\nextends = "poker"\nwild = "{w}"') for w in "23"]
    assert len(find_all([files[0], files[0]])) == 1
    with pytest.raises(UsageError, match="give each its own name"):
        find_all(files)


def test_a_long_line_of_parents_is_no_loop():
    write("0.toml", 'name = "base"\nextends = "poker"\nwild = "2"')
    for number in range(1, 26):
        write(f"{number}.toml", f'name = "game"\nextends = "{number - 1}.toml"')
    assert find("25.toml").wild == "2"


@pytest.mark.parametrize(
    ("parent", "keys", "fixed"),
    [
        ("holdem", 'scoring = "bids"', "cards = 7"),
        ("poker-joker", 'suits = ""', 'jokers = 0\nwild = "J"'),
        ("deuces-wild", 'ranks = "6789TJQKA"', 'wild = ""'),
        ("stud-hi-lo", 'scoring = "bids"', 'low = ""'),
    ],
)
def test_the_fix_for_an_inherited_key_works(parent, keys, fixed):
    text = f'name = "mine"\nextends = "{parent}"\n{keys}\n'
    with pytest.raises(UsageError, match=fixed.split()[0]):
        find(write("mine.toml", text))
    assert find(write("mine.toml", text + fixed)).name == "mine"
