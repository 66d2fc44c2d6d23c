import pytest

from tests.cli.screen.bench import new_shell
from toprench.cli import main
from toprench.cli.client.start import plans
from toprench.cli.client.start.invitation import Invitation, find_address, read_invitation
from toprench.cli.commands import join
from toprench.cli.errors import Failure, Status
from toprench.cli.locale import Words
from toprench.cli.screen.pages.menu.joining import JoinPage
from toprench.peer.addresses import Address
from toprench.protocol.wire.code import JoinCode

EN = Words("en")
CODE = JoinCode("482913057")
LAN = Address("192.168.1.20", 7381)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("48 29 13 05 7", None),
        ("482-913-057.", None),
        ("«482 913 057»", None),
        ("482.913.057", None),
        ("Código:_482–913–057_, ¡ven!", None),
        ("[25/12/26, 18:04:33] Ana: \u200e482-913-057 (or ring 188 129 520)", None),
        ("toprench join 482-913-057", None),
        ("toprench watch 188-129-520\ntoprench join 482-913-057", None),
        ("toprench join 482-913-057 --address 192.168.1.20:7381", LAN),
        ("$ toprench join --address=192.168.1.20 482913057\r\n", LAN),
        ("`toprench join 482-913-057 —address 192.168.1.20:7381`.", LAN),
        ("192.168.1.20 482 913 057", LAN),
        ("482-913-057 at 192.168.100.200:9000.", Address("192.168.100.200", 9000)),
        ("482-913-057, ana-laptop.local", Address("ana-laptop.local")),
        ("join 482-913-057 --address portátil:9000.", Address("portátil", 9000)),
        ('toprench join 482-913-057 --address "[fe80::1%eth0]:9"', Address("fe80::1%eth0", 9)),
        ("join 482-913-057 --address 192.168.1.20\njoin 482-913-057 --address 10.0.0.2", LAN),
    ],
)
def test_a_code_and_an_address_are_found_in_text(text, address):
    assert read_invitation(text, EN) == Invitation(CODE, address)


def test_a_spectator_gets_the_other_code():
    text = "toprench join 188-129-520\ntoprench watch 482-913-057"
    assert read_invitation(text, EN, "watch").code == CODE


@pytest.mark.parametrize(
    ("text", "says", "status"),
    [
        ("code 482-913-058.", "usage.code.check", Status.NO_CONNECTION),
        ("482-913-058, or ring 188 129 520", "usage.code.check", Status.NO_CONNECTION),
        ("482 913 057 0", "usage.code.length", Status.USAGE),
        ("code 482-913-0570", "usage.code.characters", Status.USAGE),
        ("code 1-482-913-057", "usage.code.characters", Status.USAGE),
        ("482-913-O57", "usage.code.characters", Status.USAGE),
        ("482-913-057 or 188-129-520", "given.several-codes", Status.USAGE),
    ],
)
def test_a_doubtful_code_is_never_guessed(text, says, status):
    with pytest.raises(Failure) as caught:
        read_invitation(text, EN)
    assert (caught.value.message, caught.value.status) == (EN(says), status)


@pytest.mark.parametrize("address", ["--address 192.168.1", "192.168.1.256", "10.0.0.1:99999"])
def test_a_wrong_address_is_not_passed_over(address):
    with pytest.raises(Failure, match=address.split()[-1]):
        read_invitation(f"482-913-057 {address}", EN)


@pytest.mark.parametrize(
    "text",
    [
        "192.168.1.20.",
        "“192.168.1.20:7381”",
        "http://192.168.1.20:7381/",
        "１９２.１６８.１.２０：７３８１",
        "toprench resume --address 192.168.1.20:7381",
    ],
)
def test_an_address_is_found_alone(text):
    assert find_address(text, EN) == LAN


@pytest.mark.parametrize(
    ("arguments", "address"),
    [
        ([f"toprench join {CODE} --address {LAN}"], LAN),
        (["toprench", "join", f"{CODE}.", "--address", f"{LAN}."], LAN),
        ([f"{CODE} at 10.0.0.2", "--address", str(LAN)], LAN),
    ],
)
def test_join_takes_a_paste(arguments, address, tmp_path, monkeypatch):
    followed = []
    monkeypatch.setattr(join, "carry_out", lambda env, plan: followed.append(plan))
    main(["join", *arguments, "--no-discovery", "--home", str(tmp_path)])
    assert followed == [plans.Join(CODE, address)]


def test_a_paste_fills_both_rows_of_the_form(tmp_path):
    shell = new_shell(tmp_path)
    page = JoinPage(shell, None)
    shell.push(page)
    page.paste(f"Come and play!\ntoprench join {CODE} --address 10.1.2.3:9000\n")
    assert [row.field.text for row in page.rows] == [str(CODE), "10.1.2.3:9000"]
