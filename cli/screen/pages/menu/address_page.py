"""Asking where a host is now, to resume its match there."""

from collections.abc import Callable

from toprench.cli.client.start.invitation import find_address
from toprench.cli.errors import Failure
from toprench.cli.screen.ui.forms import Form, TextRow
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.text_field import TextField
from toprench.peer.addresses import Address


class AddressPage(Form):
    def __init__(self, shell: Shell, resume: Callable[[Address], object]) -> None:
        words = shell.env.words
        self._resume = resume
        self._address = TextField(most=260)
        label, about = words("screen.join.address"), words("start.address-about")
        row = TextRow(label, self._address, "192.168.1.20:7381", about)
        super().__init__(shell, [row], words("screen.key.resume"))

    def submit(self) -> None:
        try:
            address = find_address(self._address.text.strip(), self.words)
        except Failure as failure:
            self.problem = failure.message
        else:
            self._resume(address)

    def draw(self, s: Surface) -> None:
        self.draw_rows(self.body(s, self.words("start.resume-there")), 1, 2)
