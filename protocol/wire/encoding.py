"""msgpack with exactly one accepted encoding, and typed readers (spec/encoding.md)."""

from collections.abc import Mapping, Sequence, Sized
from typing import Any

import msgpack

from toprench.protocol.crypto.group import SIZE, Point, decode_point, decode_scalar, encode_scalar
from toprench.protocol.errors import Fault, Reason, require
from toprench.protocol.wire import limits

_TYPES = frozenset({type(None), bool, int, str, bytes, list, dict})


def _sorted(value: object) -> object:
    if isinstance(value, dict):
        # Code point order is the order of the UTF-8 bytes.
        return {key: _sorted(value[key]) for key in sorted(value)}
    if isinstance(value, list | tuple):
        return [_sorted(item) for item in value]
    return value


def encode(value: object) -> bytes:
    data: bytes = msgpack.packb(_sorted(value))
    return data


def _check_shape(value: object) -> None:
    """The types, the depth and the order of keys, a level at a time."""
    level = [value]
    for depth in range(limits.DEPTH + 1):
        types = set(map(type, level))
        require(types <= _TYPES, Reason.BAD_ENCODING)
        if types.isdisjoint((list, dict)):
            return
        require(depth < limits.DEPTH, Reason.BAD_ENCODING)
        inner: list[object] = []
        for item in level:
            if isinstance(item, dict):
                require(all(type(key) is str for key in item), Reason.BAD_ENCODING)
                require(list(item) == sorted(item), Reason.BAD_ENCODING)
                inner += item.values()
            elif isinstance(item, list):
                inner += item
        level = inner


def decode(data: bytes) -> object:
    values = 1

    def counted(container: Sized) -> Sized:
        # Counted as they are built: two megabytes of empty maps would take 140 MB.
        nonlocal values
        values += len(container)
        require(values <= limits.VALUES, Reason.BAD_ENCODING)
        return container

    try:
        value: object = msgpack.unpackb(
            data,
            list_hook=counted,
            object_hook=counted,
            max_str_len=limits.STRING,
            max_array_len=limits.LIST_LENGTH,
            max_map_len=limits.MAP_LENGTH,
        )
    except (ValueError, OverflowError, msgpack.UnpackException) as error:
        raise Fault(Reason.BAD_ENCODING) from error
    _check_shape(value)
    require(msgpack.packb(value) == data, Reason.BAD_ENCODING)
    return value


def _typed(value: object, kind: type) -> Any:
    require(type(value) is kind, Reason.BAD_FIELD)
    return value


def as_int(value: object, low: int, high: int) -> int:
    number: int = _typed(value, int)
    require(low <= number <= high, Reason.BAD_FIELD)
    return number


def as_bool(value: object) -> bool:
    flag: bool = _typed(value, bool)
    return flag


def as_bytes(value: object, size: int | None = None) -> bytes:
    data: bytes = _typed(value, bytes)
    require(size in (None, len(data)), Reason.BAD_FIELD)
    return data


def as_text(value: object, most_bytes: int = limits.STRING) -> str:
    text: str = _typed(value, str)
    require(len(text.encode()) <= most_bytes, Reason.BAD_FIELD)
    return text


def as_list(value: object, length: int | None = None) -> list[object]:
    items: list[object] = _typed(value, list)
    require(length in (None, len(items)), Reason.WRONG_LENGTH)
    return items


def as_map(value: object) -> Mapping[str, object]:
    fields: dict[str, object] = _typed(value, dict)
    return fields


def as_fields(value: object, *names: str) -> list[object]:
    """The values of a map that has these keys and no others."""
    fields = as_map(value)
    require(fields.keys() == set(names), Reason.BAD_FIELD)
    return [fields[name] for name in names]


def as_ext(value: object) -> Mapping[str, object]:
    """An extension map, in which a reader ignores whatever it does not know."""
    ext = as_map(value)
    require(len(encode(ext)) <= limits.EXT, Reason.BAD_FIELD)
    return ext


def as_point(value: object) -> Point:
    return decode_point(as_bytes(value, SIZE))


def as_points(value: object, length: int) -> list[Point]:
    return [as_point(item) for item in as_list(value, length)]


def as_scalar(value: object) -> int:
    return decode_scalar(as_bytes(value, SIZE))


def as_proof(value: object) -> list[int]:
    data = as_bytes(value)
    require(len(data) % SIZE == 0, Reason.BAD_FIELD)
    return [decode_scalar(data[at : at + SIZE]) for at in range(0, len(data), SIZE)]


def encode_proof(proof: Sequence[int]) -> bytes:
    return b"".join(map(encode_scalar, proof))
