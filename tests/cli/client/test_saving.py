"""What both terminal menus save, print, count and foretell."""

import pypdfium2
import pytest
import trio

from tests.cli.program import run_here
from tests.cli.screen.bench import drawn, new_shell, settle
from tests.cli.web.start.homes import played_home
from toprench.cli.client.past.saving import save_picture
from toprench.cli.client.printing import PrintJob
from toprench.cli.line.keyboard import KEYBOARD
from toprench.cli.locale import LANGUAGES, Words
from toprench.cli.screen.pages.menu.main_menu import MenuPage

BEN = ["Ben", "3", "0", "0", "0", "3"]


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: tmp_path / "Downloads")
    return tmp_path / "Downloads"


@pytest.fixture
def home(tmp_path):
    return played_home(tmp_path)


@pytest.fixture
def typed(monkeypatch, home):
    """Runs the numbered menu on these lines, and gives what it says."""

    def typed(*lines):
        rest = iter(lines)
        monkeypatch.setattr(KEYBOARD, "read_line", lambda: next(rest, None))
        done = run_here(home)
        assert done.returncode == 0
        return done.out

    return typed


def pressed(home, *keys, language="en"):
    shell = new_shell(home, language=language)
    shell.spawn = trio.run
    shell.push(MenuPage(shell))
    for key in keys:
        shell.press(key)
        settle(shell)
    return drawn(shell)


def text_of(pdf):
    pages = pypdfium2.PdfDocument(pdf)
    return " ".join(" ".join(page.get_textpage().get_text_bounded().split()) for page in pages)


def test_a_picture_never_replaces_a_file_and_a_failure_is_explained(home, downloads):
    (record,) = home.glob("matches/*penta*")
    downloads.write_text("in the way")
    assert save_picture(record, Words("en"), palette="safe").startswith("Cannot save in")
    downloads.unlink()
    downloads.mkdir()
    (downloads / "penta-dc6a0e0d.png").write_text("mine")
    assert save_picture(record, Words("en"), palette="safe").endswith("penta-dc6a0e0d-2.png")
    starts = {path.name: path.read_bytes()[:4] for path in downloads.iterdir()}
    assert starts == {"penta-dc6a0e0d.png": b"mine", "penta-dc6a0e0d-2.png": b"\x89PNG"}


def test_both_menus_save_the_page_that_export_writes(home, downloads, typed, tmp_path):
    assert "Saved as" in pressed(home, "e", "enter", "right", "enter")
    assert "Saved as" in typed("save", "1", "page")
    one, other = downloads.iterdir()
    match = one.stem.split("-")[1]
    assert run_here(home, "export", match, "-o", tmp_path / "own.html").returncode == 0
    assert one.read_bytes() == other.read_bytes() == (tmp_path / "own.html").read_bytes()


def test_both_menus_print_what_the_command_does(home, downloads, typed, tmp_path):
    assert "Saved as" in pressed(home, "p", "down", "right", "enter")
    assert "Saved as" in typed("print", "", "8", "", "", "")
    run_here(home, "print", "--colours", 10, "--rules", "-o", tmp_path / "own.pdf")
    own = text_of(tmp_path / "own.pdf")
    assert [text_of(path) for path in downloads.iterdir()] == [own, own]
    assert "100 tiles" in own and "A limbo is a little table" in own


def test_leaving_a_form_of_the_numbered_menu_saves_nothing(downloads, typed):
    assert "What to print" in typed("print", "quit") and not downloads.exists()


def test_both_menus_show_the_standings_and_the_oracle(home, typed, tmp_path):
    assert BEN in [line.split() for line in pressed(home, "t").splitlines()]
    assert [*BEN[1:], "Ben"] in [line.split() for line in typed("standings").splitlines()]
    assert "Play a match against someone" in pressed(tmp_path / "new", "t")
    for said in (pressed(home, "o"), typed("12")):
        assert "Before you (" in said and "just for fun" in said


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("subject", "credit"), [("tiles", "blogspot"), ("circle", "Resnick")])
def test_the_rules_fit_on_one_sheet_and_name_no_command(language, subject, credit):
    words = Words(language)
    job = PrintJob(subject, "letter", "f00,0f0,#00f", colours=3)
    pdf = job._replace(rules=True).sheets(words)
    assert pdf.pages - job.sheets(words).pages in (1, 2) and not pdf.imperfect
    text = text_of(pdf.data())
    assert credit in text and "--" not in text and "toprench " not in text
