"""The menu's forms that end in a file: a match's picture, page or record, and sheets to print."""

from collections.abc import Callable
from functools import partial

from toprench.cli.client.past.saving import SavingForm, match_download
from toprench.cli.client.printing import PrintForm
from toprench.cli.client.progress import ShowProgress
from toprench.cli.menu_options import palette_of
from toprench.cli.screen.pages.choose.choice_page import ChoicePage
from toprench.cli.screen.pages.working import in_background
from toprench.cli.screen.ui.page import Page
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.widgets import Dialog
from toprench.peer.store import SavedMatch


def offer_saving(shell: Shell, match: SavedMatch) -> None:
    words = shell.env.words

    def save(form: SavingForm, progress: ShowProgress) -> Callable[[], Page]:
        file = match_download(
            match.record,
            form.kind,
            words,
            palette=palette_of(shell.env),
            shape=shell.shape,
            letters=form.letters,
            progress=progress,
        )
        return partial(Dialog, shell, file.save(words))

    def take(form: SavingForm) -> None:
        in_background(shell, words("screen.checking-record"), partial(save, form))

    make = partial(SavingForm, match.header.game, words=words)
    shell.push(ChoicePage(shell, words("play.menu.save"), words("screen.key.save"), make, take))


def offer_printing(shell: Shell) -> None:
    words = shell.env.words

    def save(form: PrintForm, progress: ShowProgress) -> Callable[[], Page]:
        return partial(Dialog, shell, form.job.download(words).save(words))

    def take(form: PrintForm) -> None:
        in_background(shell, words("printing.working"), partial(save, form))

    make = partial(PrintForm, palette_of(shell.env), words=words)
    shell.push(ChoicePage(shell, words("play.menu.print"), words("screen.key.save"), make, take))
