#!/usr/bin/env python3
"""Prints the win rates of the Sushi Go ladder and champion, each against three copies of a rung."""

import argparse
import json
import secrets
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

CHECKOUT: Path = Path(__file__).resolve().parent.parent
CHAMPION: str = "sushigo-champion"


def referee(program: list[str], *arguments: str) -> Any:
    ran = subprocess.run([*program, *arguments, "--format", "json"], stdout=subprocess.PIPE, check=False)
    if ran.returncode != 0:
        sys.exit(f"referee {arguments[0]} ended with status {ran.returncode}")
    return json.loads(ran.stdout)


def win_rate(program: list[str], player: str, rung: str, games: int, seed: int) -> str:
    # A JSON string is also a TOML string.
    package = json.dumps(str(CHECKOUT / "players" / player), ensure_ascii=False)
    source = f"path = {package}" if player == CHAMPION else f'builtin = "{player}"'
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "match.toml")
        config.write_text(
            f'game = "sushigo"\ngames = {games}\nseed = {seed}\n'
            f'[[players]]\n{source}\nname = "one"\n[[players]]\nbuiltin = "{rung}"\ncount = 3\n',
            encoding="utf-8",
        )
        results = referee(program, "run", str(config), "--strict")
    row = next(row for row in results["ranking"] if row["name"] == "one")
    low, high = row["win_rate_ci"]
    return f"{row['win_rate']:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", help="the rows to measure (default: every rung, and the champion)")
    parser.add_argument("--games", type=int, default=2000, help="games for each figure (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=secrets.randbits(48), help="default: a fresh one")
    parser.add_argument("--referee", help="the binary (default: cargo run --release)")
    args = parser.parse_args()
    cargo = ["cargo", "run", "--quiet", "--release", "--manifest-path", str(CHECKOUT / "Cargo.toml"), "--"]
    program = [args.referee] if args.referee else cargo

    ladder = next(game["ladder"] for game in referee(program, "games") if game["name"] == "sushigo")
    print(f"{args.games} games for each figure, seed {args.seed}, with 95% intervals.\n")
    print("| One player | " + " | ".join(f"3 `{rung}`" for rung in ladder) + " |")
    print("|---" * (1 + len(ladder)) + "|")
    for player in args.players or [*ladder[1:], CHAMPION]:
        beaten = ladder[: ladder.index(player)] if player in ladder else ladder
        cells = [win_rate(program, player, rung, args.games, args.seed) if rung in beaten else "" for rung in ladder]
        print(f"| `{player}` | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
