"""A record's items as they stand. Judging them is for `verify`."""

import json

from toprench.cli.environment import Environment
from toprench.cli.errors import Failure, Status
from toprench.cli.named_records import record_named
from toprench.cli.text.readable import readable, readable_entry
from toprench.cli.text.verdicts import open_record, verdict_lines
from toprench.protocol.errors import Fault
from toprench.protocol.match.verify import Verdict
from toprench.protocol.wire.entries import Entry, Resignation, Seal
from toprench.protocol.wire.record import ItemType, RecordReader

_LONGEST_TEXT = 24
_LONGEST_LIST = 12
_SIGNATURES: dict[ItemType, type[Resignation | Seal]] = {
    ItemType.RESIGNATION: Resignation,
    ItemType.SEAL: Seal,
}


def run(env: Environment) -> int:
    with open_record(record_named(env, env.args.file)) as file:
        try:
            reader = RecordReader(file)
            header = reader.header
            fields = readable(header.data)
            env.emit("header", match=header.match_id.hex(), header=fields)
            env.say(f"header {header.match_id.hex()}\n  {json.dumps(fields)}")
            for item in reader:
                kind = item.type.name.lower()
                if item.type in _SIGNATURES:
                    signed = _SIGNATURES[item.type].decode(item.data)
                    env.emit(kind, seat=signed.seat, signature=signed.signature.hex())
                    env.say(f"{kind} seat={signed.seat}")
                    continue
                entry, parts = Entry.decode(item.data), readable_entry(item.data)
                digest = entry.hash(header).hex()
                env.emit(kind, hash=digest, **parts)
                env.say(f"{kind} {entry.number} seat={entry.seat} hash={digest[:16]}")
                env.say(f"  {_brief(parts['body'])}")
        except Fault as fault:
            message = " ".join(verdict_lines(Verdict.of(fault, None), env.words))
            raise Failure(message, Status.DAMAGED) from fault
    if reader.cut:
        env.warn(env.words("reasons.cut"))
    return Status.DONE


def _brief(value: object) -> str:
    """Long values cut short, and any text escaped; --json gives them whole."""
    if isinstance(value, dict):
        keys = sorted(value, key=lambda key: key not in ("kind", "verb"))
        return "{" + ", ".join(f"{json.dumps(k)[1:-1]}: {_brief(value[k])}" for k in keys) + "}"
    if isinstance(value, list):
        hashes = len(value) > 2 and isinstance(value[0], str)
        if hashes or len(value) > _LONGEST_LIST:
            return f"[{_brief(value[0])}, +{len(value) - 1}]"
        return f"[{', '.join(map(_brief, value))}]"
    if isinstance(value, str) and len(value) > _LONGEST_TEXT:
        return f"{json.dumps(value[:8])[1:-1]}..({len(value) // 2})"
    return json.dumps(value)
