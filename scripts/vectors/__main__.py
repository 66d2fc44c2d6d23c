from pathlib import Path

from . import FILES, text_of

for name in FILES:
    path = Path(__file__).resolve().parents[2] / "spec" / "vectors" / f"{name}.json"
    path.write_bytes(text_of(name).encode())
