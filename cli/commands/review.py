"""`toprench review`: what each move of a record was worth."""

from toprench.cli.environment import Environment
from toprench.cli.line.report import report
from toprench.cli.line.reviews import tell_review
from toprench.cli.named_records import record_named
from toprench.cli.text.verdicts import STATUS
from toprench.protocol.errors import Outcome
from toprench.protocol.match.comparison import compare


def run(env: Environment) -> int:
    """A record that is not valid is reviewed as far as it goes, and then gets its verdict."""
    record = record_named(env, env.args.file)
    verdict = tell_review(env, record, env.args.number)
    if verdict.outcome is Outcome.VALID:
        return STATUS[verdict.outcome]
    env.say()
    return report(env, compare([verdict]), [record])
