"""Saving the picture of the match that has just ended, from a terminal."""

from functools import partial
from pathlib import Path

import trio

from toprench.cli.environment import Environment


async def saved_picture(env: Environment, record: Path) -> str:
    """Draw it as the player has seen it, and give the sentence on where it is, or why it is not."""
    from toprench.cli.client.past.saving import save_picture

    palette = str(env.option("palette") or env.settings.palette)
    shape = str(env.option("shape") or env.settings.shape)
    work = partial(save_picture, record, env.words, palette=palette, shape=shape)
    return await trio.to_thread.run_sync(work)
