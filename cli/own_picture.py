"""Saving the picture of the match that has just ended, from a terminal."""

from functools import partial
from pathlib import Path

import trio

from toprench.cli.environment import Environment
from toprench.cli.menu_options import palette_of, shape_of


async def saved_picture(env: Environment, record: Path) -> str:
    """Draw it as the player has seen it, and give the sentence on where it is, or why it is not."""
    from toprench.cli.client.past.saving import save_picture

    work = partial(save_picture, record, env.words, palette=palette_of(env), shape=shape_of(env))
    return await trio.to_thread.run_sync(work)
