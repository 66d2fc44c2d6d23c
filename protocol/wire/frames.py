"""Length-prefixed frames, clear at first and sealed once there are keys (spec/connection.md)."""

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from toprench.protocol.errors import Fault, Reason, require
from toprench.protocol.wire import limits

MAGIC = b"TOPRENCH"
_LENGTH = 4
_TAG = 16


class _Cipher:
    def __init__(self, key: bytes) -> None:
        self.aead = ChaCha20Poly1305(key)
        self._count = 0

    def nonce(self) -> bytes:
        self._count += 1
        return (self._count - 1).to_bytes(12)


class Frames:
    """Both directions of one connection. It does no I/O: the caller moves the bytes."""

    def __init__(self) -> None:
        self._buffer = bytearray()
        self._magic_to_send = self._magic_to_read = MAGIC
        self._sending: _Cipher | None = None
        self._receiving: _Cipher | None = None

    def seal(self, send_key: bytes, receive_key: bytes) -> None:
        """Every later frame, in either direction, is sealed."""
        self._sending, self._receiving = _Cipher(send_key), _Cipher(receive_key)

    def frame(self, payload: bytes) -> bytes:
        """The bytes to send. They must be sent in the order in which they were made."""
        magic, self._magic_to_send = self._magic_to_send, b""
        if self._sending is None:
            return magic + len(payload).to_bytes(_LENGTH) + payload
        length = (len(payload) + _TAG).to_bytes(_LENGTH)
        return magic + length + self._sending.aead.encrypt(self._sending.nonce(), payload, length)

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def next_payload(self) -> bytes | None:
        """None until a whole frame has been fed. Raises `Fault` as soon as one cannot be right."""
        buffer = self._buffer
        if self._magic_to_read:
            seen = bytes(buffer[: len(self._magic_to_read)])
            require(self._magic_to_read.startswith(seen), Reason.BAD_MAGIC)
            self._magic_to_read = self._magic_to_read[len(seen) :]
            del buffer[: len(seen)]
        if len(buffer) < _LENGTH:
            return None
        length = bytes(buffer[:_LENGTH])
        size = int.from_bytes(length)
        most = limits.SEALED_FRAME if self._receiving else limits.CLEAR_FRAME
        require(0 < size <= most, Reason.BAD_FRAME_SIZE)
        if len(buffer) < _LENGTH + size:
            return None
        payload = bytes(buffer[_LENGTH : _LENGTH + size])
        del buffer[: _LENGTH + size]
        if self._receiving is None:
            return payload
        try:
            return self._receiving.aead.decrypt(self._receiving.nonce(), payload, length)
        except InvalidTag as error:
            raise Fault(Reason.BAD_SEAL) from error
