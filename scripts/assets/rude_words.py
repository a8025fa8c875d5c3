"""Lists the rude words that names are tested against. Usage: rude_words.py PACKAGE OUTPUT

They are the single words in Latin letters, without their accents.
"""

import json
import sys
import unicodedata
from pathlib import Path

LANGUAGES = "cs da de en es fi fil fr hi hu it nl no pl pt sv tr"


def plain(word: str) -> str:
    """Drops accents. A ring makes another vowel, not an accented one, so it stays."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(each for each in letters if each == "\u030a" or not unicodedata.combining(each))


def main(package: Path, output: Path) -> None:
    lists = (json.loads((package / f"{name}.json").read_bytes()) for name in LANGUAGES.split())
    words = {plain(word) for each in lists for word in each}
    kept = sorted(word for word in words if word.isascii() and word.isalpha())
    output.write_text("".join(f"{word}\n" for word in kept))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
