"""The catalogues are sound, and hold just the messages and the fields that the source asks for."""

import ast
import re
import runpy
import shutil
import subprocess
from collections import Counter
from functools import cache

import polib
import pytest

from tests.messages import catalogue, entries, fields, forms
from tests.support import ROOT
from toprench.cli import locale
from toprench.cli.arguments import _COMMANDS
from toprench.cli.locale import FOLDER, LANGUAGES, SOURCE, Words

ENGLISH = {entry.context: forms(entry.id) for entry in entries()}
AREAS = {key.partition(".")[0] for key in ENGLISH}
PATHS = sorted(FOLDER.glob("*/*.po"))
A_COMMAND = re.compile(rf"toprench (?:--help|{'|'.join(_COMMANDS)})\b")
# In a `#.` comment, it marks a command that is only described, or is for another machine.
NO_SUGGESTION = "No kept_options"


@cache
def nodes(package):
    paths = (ROOT / package).rglob("*.py")
    return [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]


def keys_in(node):
    """The keys that an argument spells out: one, or one for each branch of a condition."""
    if isinstance(node, ast.IfExp):
        return keys_in(node.body) + keys_in(node.orelse)
    is_key = isinstance(node, ast.Constant) and re.fullmatch(r"\w+\.[\w.-]+", str(node.value))
    return [node.value] if is_key else []


def calls():
    """Each call of a `Words` that spells out its key, with the fields given (None for `**`)."""
    return [
        (key, {keyword.arg for keyword in node.keywords})
        for node in nodes("cli")
        if isinstance(node, ast.Call) and node.args
        if re.search(r"(\b|_)(words|Words\(.*\))$", ast.unparse(node.func))
        for key in keys_in(node.args[0])
    ]


@cache
def quoted_in_pages():
    paths = [path for path in (ROOT / "cli").rglob("*") if path.suffix in (".html", ".js")]
    pages = " ".join(path.read_text(encoding="utf-8") for path in paths)
    return set(re.findall(r"""(?<=["'`])[\w.-]+(?=["'`$])""", pages))


@cache
def spelt_out():
    """The names that the source has: in strings, in lists within a string, and as functions."""
    found = set(quoted_in_pages())
    for node in (*nodes("cli"), *nodes("peer"), *nodes("protocol")):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            found.add(node.name.replace("_", "-"))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            found.add(node.value)
            if node.value.islower():
                found.update(word.lstrip("-!@") for word in node.value.split())
    return found


@cache
def templates():
    """The f-strings that could make a key, each as its parts, with None for a placeholder."""
    every = {
        tuple(part.value if isinstance(part, ast.Constant) else None for part in node.values)
        for node in nodes("cli")
        if isinstance(node, ast.JoinedStr)
    }
    every |= {(start, None) for start in quoted_in_pages() if start.endswith(".")}
    texts = {parts: "".join(filter(None, parts)) for parts in every}
    return [parts for parts, text in texts.items() if re.fullmatch(r"[a-z\d_.-]+", text)]


@cache
def can_be_made(text):
    """Whether the source has this string, or an f-string that its strings can fill to give it."""
    if text in spelt_out() or text.isdecimal():
        return True
    # Punctuation alone could join any two words, so it only counts after the name of an area.
    return any(
        fills(parts, text)
        for parts in templates()
        if re.search("[a-z]", "".join(filter(None, parts))) or text.partition(".")[0] in AREAS
    )


def fills(parts, text):
    if not parts:
        return not text
    first, *rest = parts
    if first is not None:
        return text.startswith(first) and fills(rest, text.removeprefix(first))
    ends = range(len(text) + 1)
    return any(fills(rest, text[end:]) and can_be_made(text[:end]) for end in ends)


def test_each_key_stands_once_and_the_client_finds_it():
    written = [key for path in SOURCE.glob("*.po") for key in locale._entries(path.name)]
    assert sorted(written) == sorted(locale._topics()) == sorted(ENGLISH)
    for path in SOURCE.glob("*.po"):
        assert Counter(entry.msgctxt for entry in locale._catalogue(path)).most_common(1)[0][1] == 1


def test_spanish_is_complete():
    assert [e.context for e in entries() if e.fuzzy or not all(forms(e.string))] == []


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translation_has_the_fields_of_its_english(language):
    translated = [entry for entry in entries(FOLDER / language) if all(forms(entry.string))]
    assert [
        entry.context
        for entry in translated
        if not entry.fuzzy and fields(*forms(entry.string)) != fields(*forms(entry.id))
    ] == []


def test_a_message_with_fields_is_flagged_so_that_translators_tools_check_them():
    with_fields = [entry for entry in entries() if fields(*forms(entry.id))]
    flagged = {
        entry.msgctxt
        for path in SOURCE.glob("*.po")
        for entry in locale._catalogue(path)
        if "python-brace-format" in entry.flags
    }
    assert [entry.context for entry in with_fields if entry.context not in flagged] == []


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs GNU gettext")
@pytest.mark.parametrize("path", PATHS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_gnu_gettext_accepts_it(path, tmp_path):
    command = ["msgfmt", "--check", "--output-file", tmp_path / "compiled.mo", path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_no_message_is_missing():
    assert len(calls()) > 100
    assert {key for key, _ in calls()} - ENGLISH.keys() == set()


def test_no_message_is_unused():
    assert not can_be_made("errors.notice.made-up-for-this-test")
    assert [key for key in ENGLISH if not can_be_made(key)] == []


def test_each_call_gives_the_fields_of_its_message():
    lacking = []
    for key, given in calls():
        english = ENGLISH.get(key, ())
        needed = fields(*english) - {"kept_options"} | ({"count"} if len(english) > 1 else set())
        if None not in given and not needed <= given:
            lacking.append((key, needed - given))
    assert lacking == []


def test_a_suggested_command_keeps_the_options_after_its_last_argument():
    suggesting = [
        (entry.context, text)
        for entry in entries()
        for text in (*forms(entry.id), *forms(entry.string))
        if A_COMMAND.search(text) and NO_SUGGESTION not in " ".join(entry.auto_comments)
    ]
    assert len(suggesting) > 40
    for key, text in suggesting:
        assert text.count("{kept_options}") == len(A_COMMAND.findall(text)), key
        assert not re.search(r"\{kept_options\} (--|\{|[A-Z]{2})", text), key


def test_each_words_has_its_own_language_and_plurals():
    english, spanish = Words("en"), Words("es")
    said = [words("events.hits", count=count) for count in (0, 1) for words in (english, spanish)]
    assert said == ["0 hits", "0 aciertos", "1 hit", "1 acierto"]


def test_a_new_language_has_its_own_plurals_and_says_the_rest_in_english(tmp_path, monkeypatch):
    topic = locale._topics()["events.hits"]
    (tmp_path / "es").mkdir()
    shutil.copy(SOURCE / topic, tmp_path / "es")
    monkeypatch.setattr(locale, "FOLDER", tmp_path)
    monkeypatch.setattr(locale, "SOURCE", tmp_path / "es")
    update = runpy.run_path(str(ROOT / "scripts" / "translate.py"))["update"]
    update(tmp_path / "fr")
    path = tmp_path / "fr" / topic
    draft = polib.pofile(str(path))
    draft.find("1 hit", msgctxt="events.hits").msgstr_plural = {
        0: "{count} coup",
        1: "{count} de coups",
        2: "{count} coups",
    }
    draft.save()
    update(tmp_path / "fr")
    assert sum(any(forms(entry.string)) for entry in catalogue(path) if entry.id) == 1
    french = Words("fr")
    assert [french("events.hits", count=count) for count in (0, 2)] == ["0 coup", "2 coups"]
    assert french("events.took", name="Ana", count=1) == "Ana took 1 tile"
