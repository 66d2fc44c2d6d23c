"""`toprench verify`: one verdict on the copies of a match, and of its continuations."""

from pathlib import Path

from toprench.cli.environment import Environment
from toprench.cli.line.events import emit_verdict
from toprench.cli.line.report import report
from toprench.cli.named_records import record_named
from toprench.cli.progress import ProgressBar
from toprench.peer.errors import PeerError
from toprench.peer.standings import verify_files
from toprench.protocol.errors import Outcome, Reason
from toprench.protocol.match.verify import Verdict


def run(env: Environment) -> int:
    records = [record_named(env, given) for given in env.args.records]
    try:
        return check(env, *records)
    except PeerError as unreadable:
        verdict = Verdict(Outcome.DAMAGED, reason=Reason.NOT_A_RECORD)
        emit_verdict(env, verdict, Path(str(unreadable.details["path"])), records=records)
        raise


def check(env: Environment, *records: Path) -> int:
    with ProgressBar(env.words("reasons.progress")) as bar:
        comparison = verify_files(records, bar.show)
    return report(env, comparison, records)
