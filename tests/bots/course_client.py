"""Evolution's silly player over the course's protocol, written from the rules alone: `course_client.py PORT NAME`.

It sends each value in pieces, and prints all that it receives.
"""

import json
import socket
import sys


def values(connection):
    text = ""
    while data := connection.recv(7):
        sys.stdout.write(data.decode())
        text = (text + data.decode()).lstrip()
        try:
            while True:
                value, end = json.JSONDecoder().raw_decode(text)
                text = text[end:].lstrip()
                yield value
        except ValueError:
            pass


def choose(species, hand):
    food, board, trait, *rest = sorted(range(len(hand)), key=lambda card: hand[card][::-1])
    new = len(species)
    populations, bodies = [[new, card] for card in rest[:1]], [[new, card] for card in rest[1:2]]
    return [food, populations, bodies, [[board, trait]], [[new, 0, card] for card in rest[2:3]]]


def size(species):
    return species["population"], species["food"], species["body"]


def can_attack(attacker, row, place):
    target, has = row[place], lambda species, trait: trait in species["traits"]
    neighbours = row[max(place - 1, 0) : place] + row[place + 1 : place + 2]
    strength = attacker["body"] + has(attacker, "pack-hunting") * attacker["population"]
    return not (
        (any(has(neighbour, "warning-call") for neighbour in neighbours) and not has(attacker, "ambush"))
        or (has(target, "burrowing") and target["food"] == target["population"])
        or (has(target, "climbing") and not has(attacker, "climbing"))
        or (has(target, "hard-shell") and strength < target["body"] + 4)
        or (has(target, "herding") and attacker["population"] <= target["population"])
        or (has(target, "symbiosis") and any(right["body"] > target["body"] for right in row[place + 1 : place + 2]))
    )


def feed(species, others):
    own, rows = [dict(one) for one in species], [[dict(one) for one in row] for row in others]
    rooms = {i: one["body"] - one.get("fat-food", 0) for i, one in enumerate(own) if "fat-tissue" in one["traits"]}
    if any(rooms.values()):
        chosen = max(rooms, key=lambda i: (rooms[i], size(own[i])))
        return [chosen, rooms[chosen]]
    hungry = [i for i, one in enumerate(own) if one["food"] < one["population"]]
    hungry.sort(key=lambda i: size(own[i]), reverse=True)
    for i in hungry:
        if "carnivore" not in own[i]["traits"]:
            return i
    for i in hungry:
        targets = [(p, s) for p, row in enumerate(rows) for s in range(len(row)) if can_attack(own[i], row, s)]
        if targets:
            return [i, *max(targets, key=lambda target: size(rows[target[0]][target[1]]))]
    return False


def send(connection, value):
    data = json.dumps(value, indent=1).encode() + b" "
    for at in range(0, len(data), 3):
        connection.sendall(data[at : at + 3])


with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as server:
    server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    send(server, sys.argv[2])
    messages = values(server)
    assert next(messages) == "ok"
    for message in messages:
        if len(message) == 4:
            start = message
        elif len(message) == 2:
            send(server, choose(start[2], start[3]))
        else:
            send(server, feed(message[1], message[4]))
