"""Where a player stands and what they can do, worded once for every front end."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.table.table_state import TableState
from toprench.cli.locale import Words, game_title
from toprench.cli.text.explain import shown
from toprench.cli.text.narration import listed
from toprench.cli.text.verdicts import evidence_lines, unconfirmed_lines
from toprench.peer import updates as u
from toprench.peer.analysis import can_review
from toprench.peer.store import short_id
from toprench.protocol.errors import Outcome
from toprench.protocol.wire.header import HOST_SEAT

# What advice can point to. A front end has a word, a key or a button for each that it offers.
NextStep = Literal[
    "chat",
    "leave",
    "play-on",
    "host-continuation",
    "join-continuation",
    "watch-continuation",
    "rematch",
    "other-game",
    "review",
    "picture",
]


class WordedAdvice(NamedTuple):
    """A sentence on how things stand, if one is needed, and what each step would do."""

    text: str
    steps: Mapping[NextStep, str]

    def sentences(self, words: Words, how: str, controls: Mapping[NextStep, str]) -> list[str]:
        """`how` is the message that tells a step by its control. A step with none is left out."""
        steps = [
            words(how, control=controls[step], purpose=purpose)
            for step, purpose in self.steps.items()
            if step in controls
        ]
        return [self.text, *steps] if self.text else steps


def advice_for(match: MatchState, words: Words) -> WordedAdvice | None:
    """The status's advice. There is none while play simply goes on."""
    status = match.status
    fields = {"names": match.named(status.holding_up), "host": match.names[HOST_SEAT]}

    def advice(key: str, *steps: NextStep) -> WordedAdvice:
        purposes = {step: words(f"table.step.{step}", **fields) for step in steps}
        return WordedAdvice(words(f"table.advice.{key}", **fields) if key else "", purposes)

    match status.advice:
        case None:
            return None
        case "host-continuation" if match.is_spectator:
            return advice("others-may-play-on", "watch-continuation")
        case _ if match.is_spectator:
            return None
        case "wait" if all(status.seats[seat].link == "awaited" for seat in status.holding_up):
            return None
        case "wait":
            return advice("wait", "leave") if match.absent else advice("wait", "chat", "leave")
        case "wait-for-offer":
            return advice("wait-for-offer")
        case "wait-or-play-on":
            return advice("wait", "play-on")
        case "play-on":
            return advice("", "play-on")
        case "host-continuation":
            return advice("host-continuation", "host-continuation", "join-continuation")
        case "play-again":
            after = advice("", *_steps_after(match))
            if match.at_table and status.role == "guest" and "rematch" in after.steps:
                wish: dict[NextStep, str] = {"rematch": words("table.step.wish")}
                return WordedAdvice(
                    words("table.advice.host-picks", **fields), {**after.steps, **wish}
                )
            return after


def _steps_after(match: MatchState) -> list[NextStep]:
    status = match.status
    is_useful: dict[NextStep, bool] = {
        "rematch": status.allows("rematch"),
        "other-game": status.allows("next") and status.allows("other-game") and not match.is_solo,
        "review": not match.stopped_by and can_review(match.header.game, seated=True),
        "picture": match.over and not match.header.game.aim,
    }
    return [step for step, is_so in is_useful.items() if is_so]


def pause_text(match: MatchState, words: Words) -> str:
    """Who has stopped the clocks, for as long as they stand."""
    seat = match.status.paused_by
    return "" if seat is None or match.over else paused_text(match, u.Paused(seat, True), words)


def paused_text(match: MatchState, paused: u.Paused, words: Words) -> str:
    """The news that someone has stopped the clocks, or started them again."""
    key = "table.paused" if paused.paused else "table.unpaused"
    return words(f"{key}.own" if paused.seat == match.seat else key, name=match.names[paused.seat])


def away_text(match: MatchState, away: u.Away, words: Words) -> str:
    """The news that another player has left their seat to their program, or is back.

    There is none where that has only ended with the match, or with their connection.
    """
    if match.over or away.seat in match.absent:
        return ""
    key = "table.away-bot" if away.bot else "table.away"
    return words(key if away.away else "table.back", name=match.names[away.seat])


def bench_text(match: MatchState, words: Words) -> str:
    """Why a guest is only watching."""
    if not match.is_benched:
        return ""
    game = game_title(match.header.game.name, words)
    fields = {"game": game, "count": len(match.names), "names": match.named(match.others)}
    return words("table.benched.over" if match.over else "table.benched", **fields)


def counting_text(match: MatchState, words: Words) -> str:
    """Whether a continuation counts, and whom it waits for: the one on offer, or else this one."""
    status = match.status
    if not (match.header.carried or match.has_offer_to_play_on):
        return ""
    if not status.waits_for:
        return words("table.counts")
    names = listed([match.name_of(key) for key in status.waits_for], words)
    return words("table.friendly", names=names, count=len(status.waits_for))


def unconfirmed_win(ended: u.Ended, words: Words) -> list[str]:
    """A line if the match has a winner, and no seal of anyone else."""
    referee = ended.verdict.referee
    return unconfirmed_lines(referee, referee.seals, words) if referee else []


def ending_lines(table: TableState, ended: u.Ended, words: Words) -> list[str]:
    """What has become of a match and its record. Of an unfinished one, say it on leaving."""
    status = table.status
    record = shown(ended.record)
    if ended.verdict.outcome is Outcome.VALID:
        return [*unconfirmed_win(ended, words), words("play.record", record=record)]
    if ended.verdict.outcome is not Outcome.UNFINISHED:
        return evidence_lines(ended.verdict, ended.record, words)
    if table.is_distrusted:
        return [words("table.distrusted")]
    if status.role == "spectator":
        return [words("table.watched-so-far", record=record)]
    match_id = short_id(ended.record)
    # Whoever is told that they are left out has reached the host, and so handed in a resignation.
    if table.match and table.match.has_resigned and status.phase != "left-out":
        return [words("table.resigned", id=match_id)]
    saved = "table.left-out" if status.phase == "left-out" else "play.saved"
    lines = [words(saved, id=match_id, record=record)]
    if status.owes_resignation:
        lines.append(words("table.resign-later", id=match_id))
    return lines
