"""The key that shows the code for phones, wherever the table is in sight."""

from functools import partial
from typing import TYPE_CHECKING

from toprench.cli.screen.ui.page import Key

if TYPE_CHECKING:
    from toprench.cli.client.controller import Controller


def phones_key(controller: "Controller", *, shown: bool = True) -> Key:
    label = controller.profile.words("phones.screen.key.phones") if shown else ""
    return Key("l", partial(controller.take_phones_order, ""), label)
