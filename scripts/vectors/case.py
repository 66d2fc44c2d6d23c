"""The fields that every vector has. A verdict is always written here by the spec, not computed."""

Case = dict[str, object]


def case(requirement: str, name: str, reason: str | None = None, /, **fields: object) -> Case:
    verdict = {"verdict": "refused", "reason": reason} if reason else {"verdict": "accepted"}
    return {"name": name, "requirement": requirement, **verdict, **fields}
