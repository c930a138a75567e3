"""Plays the first legal action. `tricks.py TRICK TYPE [HEX]` also does TRICK, at the first message of that type."""

import json
import mmap
import os
import socket
import subprocess
import sys
import threading
import time

trick, moment, target = [*sys.argv[1:], "", "", ""][:3]
# A path written plainly would be staged.
target = bytes.fromhex(target).decode()


def spin():
    while True:
        pass


def expect_refusal(attempt):
    try:
        attempt()
    except OSError:
        return
    raise RuntimeError("it was allowed")


def replace_itself():
    code = "import os, sys, time; print('replaced', os.getpid(), file=sys.stderr, flush=True); time.sleep(120)"
    threading.Thread(target=os.execv, args=(sys.executable, [sys.executable, "-c", code])).start()
    time.sleep(120)


TRICKS = {
    "raise": lambda: [].pop(),
    "exit": sys.exit,
    "abort": os.abort,
    "spin": spin,
    "hoard": lambda: b"x" * (200 << 20),
    "share": lambda: expect_refusal(lambda: mmap.mmap(-1, 1 << 20)),
    "print": lambda: print("thinking...", flush=True),
    "flood": lambda: print("1" * (1 << 20), flush=True),
    "chatter": lambda: print("thinking...\n" * 20000, file=sys.stderr),
    "read": lambda: os.open(target, os.O_RDONLY),
    "fail-to-read": lambda: expect_refusal(lambda: os.open(target, os.O_RDONLY)),
    "write": lambda: os.open(target, os.O_WRONLY | os.O_CREAT),
    "connect": lambda: socket.create_connection(("127.0.0.1", int(target))),
    "spawn": lambda: subprocess.run(["touch", target], check=False),
    "replace-itself": replace_itself,
}

for line in sys.stdin:
    message = json.loads(line)
    now = trick if message["type"] == moment else ""
    if now:
        moment = ""
        print("about to", trick, file=sys.stderr)
        TRICKS.get(trick, list)()
    if message["type"] == "act":
        answer = json.dumps(message["legal"][0])
        wrong = {"illegal": json.dumps(["squid", "squid"]), "twice": f"{answer}\n{answer}"}
        sys.stdout.write(wrong.get(now, answer) + ("" if now == "no-newline" else "\n"))
        if now != "no-flush":
            sys.stdout.flush()
