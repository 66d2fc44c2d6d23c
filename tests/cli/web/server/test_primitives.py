"""The page's primitives, run by Node, against `cryptography` on seeded inputs."""

import hashlib
import hmac
import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.poly1305 import Poly1305

from tests.support import missing

P = 2**255 - 19
# Every length around the blocks of 16 and of 64 bytes, and a long one.
LENGTHS = (*range(200), 70001)


def x25519_cases(rng):
    edges = [n.to_bytes(32, "little") for n in (0, 1, 2, 9, P - 1, P, P + 1, P + 9, 2**256 - 1)]
    scalars = [bytes(32), b"\xff" * 32, rng.randbytes(32)]
    pairs = [(scalar, point) for scalar in scalars for point in edges]
    for scalar, point in [*pairs, *((rng.randbytes(32), rng.randbytes(32)) for _ in range(60))]:
        private = X25519PrivateKey.from_private_bytes(scalar)
        try:
            yield (scalar, point), private.exchange(X25519PublicKey.from_public_bytes(point))
        except ValueError:
            yield (scalar, point), bytes(32)


def chacha20_cases(rng):
    for length in LENGTHS:
        key, nonce, text = rng.randbytes(32), rng.randbytes(12), rng.randbytes(length)
        counter = rng.choice((0, 1, 2**31 - 1, rng.randrange(2**32 - 2000)))
        cipher = Cipher(algorithms.ChaCha20(key, counter.to_bytes(4, "little") + nonce), None)
        yield (key, counter, nonce, text), cipher.encryptor().update(text)


def poly1305_cases(rng):
    for length in LENGTHS:
        for key in (rng.randbytes(32), b"\xff" * 32):
            for message in (rng.randbytes(length), b"\xff" * length):
                yield (key, message), Poly1305.generate_tag(key, message)


def encrypt_cases(rng):
    for length in LENGTHS:
        key, nonce, text = rng.randbytes(32), rng.randbytes(12), rng.randbytes(length)
        yield (key, nonce, text), ChaCha20Poly1305(key).encrypt(nonce, text, None)


def decrypt_cases(rng):
    for (key, nonce, text), box in encrypt_cases(rng):
        yield (key, nonce, box), text
        flipped = int.from_bytes(box) ^ 1 << rng.randrange(8 * len(box))
        for forged in (flipped.to_bytes(len(box)), box[:-1], box[: rng.randrange(16)]):
            yield (key, nonce, forged), "the box is not genuine"


def sha256_cases(rng):
    for message in map(rng.randbytes, LENGTHS):
        yield (message,), hashlib.sha256(message).digest()


def hmac_cases(rng):
    for key in map(rng.randbytes, LENGTHS):
        message = rng.randbytes(rng.randrange(100))
        yield (key, message), hmac.digest(key, message, "sha256")


def hkdf_cases(rng):
    for length in range(1, 130):
        secret, salt, info = (rng.randbytes(rng.randrange(90)) for _ in range(3))
        yield (secret, salt, info, length), HKDF(SHA256(), length, salt, info).derive(secret)


@pytest.mark.parametrize(
    "name", ["x25519", "chacha20", "poly1305", "encrypt", "decrypt", "sha256", "hmac", "hkdf"]
)
def test_a_primitive_agrees_with_cryptography(name):
    if not shutil.which("node"):
        missing("Node")
    cases = list(globals()[f"{name}_cases"](random.Random(name)))
    calls = json.dumps([[name, *given] for given, _ in cases], default=bytes.hex)
    script = Path(__file__).with_name("primitives.mjs")
    done = subprocess.run(["node", script], input=calls, capture_output=True, text=True, check=True)
    expected = [each if isinstance(each, str) else each.hex() for _, each in cases]
    assert json.loads(done.stdout) == expected
