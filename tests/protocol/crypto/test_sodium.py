import os
import subprocess
import sys

import pytest

SCRIPT = "import tempfile, toprench.protocol.crypto.group; print(tempfile.gettempdir())"


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache by XDG_CACHE_HOME")
@pytest.mark.parametrize("cache_is_usable", [True, False])
def test_loading_libsodium_leaves_nothing_behind(tmp_path, cache_is_usable):
    temporary, cache = tmp_path / "tmp", tmp_path / "cache"
    temporary.mkdir()
    if not cache_is_usable:
        cache.touch()
    env = os.environ | {"TMPDIR": str(temporary), "XDG_CACHE_HOME": str(cache)}
    ran = subprocess.run([sys.executable, "-c", SCRIPT], env=env, capture_output=True, check=True)
    assert ran.stdout.decode().strip() == str(temporary)
    assert [path for path in tmp_path.rglob("*") if path.is_file() and path != cache] == []
