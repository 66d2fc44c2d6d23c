"""A page in Python, which speaks the link as link.js does, over real connections."""

import gzip
import json
import struct
from dataclasses import dataclass
from itertools import count
from urllib.parse import urlsplit

import h11
import trio
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from toprench.cli.errors import Refusal
from toprench.cli.web.server.page import Download

PATIENCE = 60


class Dismissed(Exception):
    """The server has ended the link, with this sentence."""


class HttpError(Exception):
    def __init__(self, status):
        super().__init__(status)
        self.status = status


@dataclass
class HttpAnswer:
    status: int
    headers: dict
    body: bytes


class HttpClient:
    """Keeps connections alive as a browser does. `capture` has every byte, both ways."""

    def __init__(self, host, port, source=None):
        self.host, self.port, self.source = host, port, source
        self.capture = bytearray()
        self._idle = []

    async def connect(self):
        return await trio.open_tcp_stream(self.host, self.port, local_address=self.source)

    async def request(self, method, path, body=b"", **headers):
        """A header that is given as None is left out."""
        host = f"{self.host}:{self.port}"
        usual = {"host": host, "origin": f"http://{host}", "content_length": str(len(body))}
        fields = [(k.replace("_", "-"), v) for k, v in (usual | headers).items() if v is not None]
        while self._idle and self._idle[-1].socket.is_readable():
            self._idle.pop().socket.close()
        stream = self._idle.pop() if self._idle else await self.connect()
        http = h11.Connection(h11.CLIENT)
        events = h11.Request(method=method, target=path, headers=fields), h11.Data(body)
        sent = b"".join(map(http.send, (*events, h11.EndOfMessage())))
        try:
            self.capture += sent
            await stream.send_all(sent)
            return await self._read_answer(stream, http)
        finally:
            if http.their_state is h11.DONE:
                self._idle.append(stream)
            else:
                stream.socket.close()

    async def _read_answer(self, stream, http):
        answer = None
        while not isinstance(event := http.next_event(), h11.EndOfMessage):
            if event is h11.NEED_DATA:
                data = await stream.receive_some()
                self.capture += data
                http.receive_data(data)
            elif isinstance(event, h11.Response):
                headers = {name.decode(): value.decode() for name, value in event.headers}
                answer = HttpAnswer(event.status_code, headers, b"")
            else:
                answer.body += event.data
        return answer

    def close(self):
        while self._idle:
            self._idle.pop().socket.close()


class PageKeys:
    """The page's end of the cryptography, written apart from the server's."""

    def __init__(self):
        self._private = X25519PrivateKey.generate()
        self.public = self._private.public_key().public_bytes_raw()
        self._counters = count()

    def agree(self, greeting):
        self.name, theirs = greeting[:16].hex(), greeting[16:]
        shared = self._private.exchange(X25519PublicKey.from_public_bytes(theirs))
        keys = HKDF(SHA256(), 96, b"toprench link 1", self.public + theirs).derive(shared)
        self._out, self._in = ChaCha20Poly1305(keys[:32]), ChaCha20Poly1305(keys[32:64])
        self.binding = keys[64:]

    def seal(self, request):
        contents = request if isinstance(request, bytes) else json.dumps(request).encode()
        counter = next(self._counters).to_bytes(8)
        return counter + self._out.encrypt(bytes(4) + counter, contents, None)

    def open(self, sealed_request, answer):
        """The JSON of an answer, and its file."""
        packed = self._in.decrypt(bytes(4) + sealed_request[:8], answer, None)
        gzipped, text_length, file_length = struct.unpack_from(">?II", packed)
        text, rest = packed[9 : 9 + text_length], packed[9 + text_length :]
        return gzip.decompress(text) if gzipped else text, rest[:file_length]


class ScriptedPage:
    """One tab. It polls only when asked to, so leaving it alone is a frozen phone.

    `parts` is the state, `token` is its storage, `told` is all the JSON that it was ever sent,
    and `http.capture` is what the Wi-Fi saw. `source` is its own address, such as 127.0.0.2.
    """

    def __init__(self, url, *, token="", language="en", source=None):
        address = urlsplit(url)
        self.http = HttpClient(address.hostname, address.port, source)
        self.fragment, self.token, self.language = address.fragment, token, language
        self.visible = True
        self.parts = {}
        self.told = []

    @classmethod
    async def open(cls, url, **options):
        """Enter, and take the first state. Raises `Refusal`."""
        page = cls(url, **options)
        try:
            await page.enter()
            await page.poll()
        except BaseException:
            page.close()
            raise
        return page

    async def greet(self):
        self.keys = PageKeys()
        self.keys.agree(await self.post("/links", self.keys.public))
        self.seen = self.orders = 0

    async def enter(self):
        """Make a new link, as after a reload or a restart."""
        await self.greet()
        request = {"fragment": self.fragment, "token": self.token, "languages": [self.language]}
        return await self.ask({"type": "enter", "gunzips": True, **request})

    async def poll(self):
        """Wait for one answer, and give the parts that it changed. Raises `Dismissed`."""
        answer = await self.ask({"type": "poll", "seen": self.seen, "visible": self.visible})
        if "dismissed" in answer:
            raise Dismissed(answer["dismissed"])
        if "parts" in answer:
            known = self.parts | answer["parts"]
            self.parts = {name: known[name] for name in answer["names"]}
            self.seen = answer["version"]
        return answer.get("parts", {})

    async def until(self, condition):
        """Poll until `condition(parts)` is true, and give what it gave."""
        with trio.fail_after(PATIENCE):
            while not (found := condition(self.parts)):
                await self.poll()
        return found

    async def send(self, order):
        """The reply, which may be a `Download`. Raises `Refusal`."""
        self.orders += 1
        request = {"type": "order", "number": self.orders, "order": order}
        while (answer := await self.ask(request)).get("working"):
            pass
        if "name" in answer:
            return Download(answer["name"], answer["type"], answer["file"])
        return answer["reply"]

    async def ask(self, request):
        sealed = self.keys.seal(request)
        text, file = self.keys.open(sealed, await self.post(f"/links/{self.keys.name}", sealed))
        self.told.append(text.decode())
        answer = json.loads(text)
        self.token = answer.get("token") or self.token
        if "refused" in answer:
            raise Refusal(answer["refused"])
        return answer | {"file": file}

    async def post(self, path, body):
        answer = await self.http.request("POST", path, body)
        if answer.status != 200:
            raise HttpError(answer.status)
        return answer.body

    def close(self):
        self.http.close()
