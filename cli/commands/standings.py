"""`toprench standings`: a league table from records and folders."""

import os
from dataclasses import asdict, replace

from toprench.cli.client.past.named_records import record_named
from toprench.cli.environment import Environment
from toprench.cli.errors import Status
from toprench.cli.export.output import Output
from toprench.cli.progress import ProgressBar
from toprench.cli.text import league
from toprench.cli.text.explain import shown
from toprench.peer.standings.league import Standings, read_standings


def run(env: Environment) -> int:
    args, words = env.args, env.words
    paths = [record_named(env, given) for given in args.paths]
    output = Output(args.csv, words, *paths, force=args.force) if args.csv else None
    with ProgressBar(words("reasons.progress")) as bar:
        standings = read_standings(paths, bar.show)
    if output:
        # The last run's table may lie among the records.
        target = os.path.realpath(args.csv)
        others = [file for file in standings.unreadable if os.path.realpath(file.path) != target]
        standings = replace(standings, unreadable=others)
    for line in league.league_lines(standings, words):
        env.say(line)
    _emit(env, standings)
    if output:
        output.write(league.league_csv(standings.table))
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
            carried=continuation.doubt,
            record=continuation.record,
            message=league.continuation_text(continuation, words),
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
