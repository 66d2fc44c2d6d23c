import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toprench.peer.addresses import Address


@pytest.mark.parametrize(
    ("text", "host", "port"),
    [
        ("192.168.1.20", "192.168.1.20", 7381),
        (" 192.168.1.20:9000\n", "192.168.1.20", 9000),
        ("ana-laptop.local", "ana-laptop.local", 7381),
        ("example.org.:65535", "example.org.", 65535),
        ("portátil:1", "portátil", 1),
        ("3com", "3com", 7381),
        ("::1", "::1", 7381),
        ("fd00::1:9000", "fd00::1:9000", 7381),
        ("[fd00::1]", "fd00::1", 7381),
        ("[fd00::1]:9000", "fd00::1", 9000),
        ("fe80::1%eth0", "fe80::1%eth0", 7381),
        ("[fe80::1%12]:9000", "fe80::1%12", 9000),
    ],
)
def test_forms(text, host, port):
    address = Address.parse(text)
    assert address == Address(host, port)
    assert Address.parse(str(address)) == address


@pytest.mark.parametrize(
    "text",
    [
        *("", " ", ":", ":7381", "host:", "[::1]:", "[]", "[::1", "::1]", "[::1]7381"),
        *("host:0", "host:65536", "host:-1", "host:+1", "host:http", "host:1:2", "host:²"),
        *("7381", "192.168.1", "192.168.1.256", "010.0.0.1", "1.2.3.4.5", "482913057"),
        *("[192.168.1.20]", "[host]:1", "fe80::1%", "fd00:::1", "fd00::1/64"),
        *("a b", "a..b", ".a", "http://host", "user@host", "host\x1b[2J", "fe80::1%\x07"),
        "a" * 64,
        "a." * 130,
        "host:" + "9" * 5000,
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_refusals(text):
    with pytest.raises(ValueError):
        Address.parse(text)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.text("[]:%.-_ 019afñ\n", max_size=12))
def test_whatever_is_taken_is_written_as_it_is_read(text):
    try:
        address = Address.parse(text)
    except ValueError:
        return
    assert Address.parse(str(address)) == address
