"""`toprench standings`: a league table from records and folders."""

import os
from dataclasses import asdict, replace

from toprench.cli.environment import Environment
from toprench.cli.errors import Failure, Status
from toprench.cli.export.output import OutputFile
from toprench.cli.key_list import read_key_list
from toprench.cli.line.events import seat_fields
from toprench.cli.named_records import record_named
from toprench.cli.progress import ProgressBar
from toprench.cli.text import league
from toprench.cli.text.explain import shown
from toprench.peer.standings import BadForfeit, Standings, read_standings


def run(env: Environment) -> int:
    args, words = env.args, env.words
    paths = [record_named(env, given) for given in args.paths]
    for path in paths:
        # A table without a misspelt folder would look whole.
        if not os.path.exists(path):
            raise Failure(words("records.missing", path=shown(path)), Status.USAGE)
    keys = read_key_list(args.keys, words) if args.keys else None
    sources = [*paths, args.keys] if args.keys else paths
    output = args.csv and OutputFile(env, args.csv, ("csv", "txt"), *sources, force=args.force)
    try:
        with ProgressBar(words("reasons.progress")) as bar:
            standings = read_standings(paths, bar.show, forfeits=args.forfeit, keys=keys)
    except BadForfeit as bad:
        message = words(f"records.forfeit.{bad.problem}", given=shown(bad.given))
        raise Failure(message, Status.USAGE) from None
    # The list of keys and the last run's table may lie among the records.
    named = {os.path.realpath(path) for path in (args.keys, args.csv) if path}
    others = [file for file in standings.unreadable if os.path.realpath(file.path) not in named]
    standings = replace(standings, unreadable=others)
    for line in league.league_lines(standings, words):
        env.say(line)
    _emit(env, standings)
    if output:
        if not standings.table and os.path.exists(args.csv):
            raise Failure(words("records.kept-table", path=shown(args.csv)), Status.USAGE)
        output.write(league.league_csv(standings.table, words))
        env.say(f"\n{words('paper.exported', path=shown(args.csv))}")
    return Status.CHEATED if standings.accusations else Status.DONE


def _emit(env: Environment, standings: Standings) -> None:
    words = env.words
    for row in standings.table:
        env.emit("standing", **asdict(row))
    for accusation in standings.accusations:
        env.emit(
            "accusation",
            verdict=accusation.outcome,
            match=accusation.match_id.hex(),
            records=accusation.records,
            reason=accusation.reason,
            requirement=accusation.reason.requirement,
            entry=accusation.entry,
            ground=accusation.ground,
            seat=accusation.seat,
            name=accusation.player.name,
            fingerprint=accusation.player.fingerprint,
            message=league.accusation_text(accusation, words),
        )
    for continuation in standings.continuations:
        env.emit(
            "continuation",
            match=continuation.match_id.hex(),
            continues=continuation.continues.hex(),
            carried=continuation.carried,
            waits_for=continuation.waits_for,
            record=continuation.record,
            message=league.continuation_text(continuation, words),
        )
    for match in standings.unfinished:
        env.emit(
            "unfinished",
            match=match.match_id.hex(),
            record=match.record,
            entries=match.entries,
            name=match.due and match.due.name,
            fingerprint=match.due and match.due.fingerprint,
            message=league.unfinished_text(match, words),
        )
    for forfeit in standings.forfeits:
        env.emit(
            "forfeit",
            match=forfeit.match_id.hex(),
            name=forfeit.player.name,
            fingerprint=forfeit.player.fingerprint,
            message=league.forfeit_text(forfeit, words),
        )
    for left_out in standings.left_out:
        env.emit(
            "left-out",
            match=left_out.match_id.hex(),
            record=left_out.record,
            strangers=seat_fields(left_out.strangers),
            message=league.left_out_text(left_out, words),
        )
    for file in standings.unreadable:
        env.emit(
            "unreadable",
            record=file.path,
            verdict=file.outcome,
            reason=file.reason,
            message=league.unreadable_text(file, words),
        )
    env.emit("counted", matches=standings.matches, records=standings.records)
