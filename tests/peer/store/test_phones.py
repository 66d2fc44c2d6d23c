import shutil

from tests.support import ROOT
from toprench.peer.store import Home, PhoneFolder, Served

MATCH = bytes(range(32))


def test_the_sample_of_format_1_opens_whole(tmp_path):
    folder = PhoneFolder(shutil.copytree(ROOT / "tests/samples/phones-1", tmp_path / "home"))
    ((home, guest),) = folder.guests().items()
    assert (guest.name, guest.language, guest.key) == ("Lucía", "es", Home(home).identity().key)
    assert folder.served(MATCH) == Served("192.168.1.20", "314159265", True, (home.name,))


def test_each_guest_has_a_key_of_their_own_which_the_owner_counts_as_confirmed(tmp_path):
    folder = PhoneFolder(tmp_path)
    guests = dict(folder.add_guest(name, "en") for name in ("Sam", "Sam", "../Sam"))
    keys = {guest.key for guest in guests.values()}
    assert folder.guests() == guests
    assert len(keys | {Home(tmp_path).identity().key}) == 4
    assert Home(tmp_path).confirmed_keys() == keys


def test_a_damaged_file_costs_only_what_it_held(tmp_path):
    folder = PhoneFolder(tmp_path)
    (damaged, _), sound = folder.add_guest("Ana", "en"), folder.add_guest("Bo", "en")
    folder.save_served(MATCH, Served(None, "314159265"))
    for path in damaged / "phone.json", *tmp_path.glob("phones/served/*"):
        path.write_text(path.read_text().replace("Ana", "Eva").replace("314", "413"))
    assert (folder.guests(), folder.served(MATCH)) == (dict([sound]), None)
