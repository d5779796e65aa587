"""Drives `goscript run --vm --inspect`, and prints what a debugger would show.

usage: debugger.py SCRIPT COMMAND...

Each line of the script is a command and its JSON fields, or one of:
  steps N forward|back MOTION   moves N times, and lists where it stopped
  show NAME                     expands a variable of the last list
  travel N                      seeks at random, and compares the whole state
"""

import json
import random
import subprocess
import sys

server = subprocess.Popen(
    sys.argv[2:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
)


def ask(command, **fields):
    print(json.dumps({"command": command, **fields}), file=server.stdin, flush=True)
    return json.loads(server.stdout.readline())


def brief(value):
    """A response on one line, with each location as its line number."""
    if isinstance(value, list):
        return "[" + ", ".join(map(brief, value)) + "]"
    if isinstance(value, dict) and "file" in value:
        return f"line {value['line']}"
    if isinstance(value, dict):
        return "{" + " ".join(f"{k}={brief(v)}" for k, v in value.items()) + "}"
    return str(value).replace("\n", "\\n")


def whole_state(status):
    state = [status[key] for key in ("position", "time", "collections")]
    state += [ask(name) for name in ("globals", "channels", "heap", "timeline")]
    for goroutine in ask("goroutines")["goroutines"]:
        frames = ask("frames", goroutine=goroutine["id"])["frames"]
        state += [goroutine, frames]
        for frame in frames:
            state.append(
                ask("variables", goroutine=goroutine["id"], frame=frame["index"])
            )
    return state


def travel(count):
    chance = random.Random(1)
    states = {}
    status = ask("forward", motion="continue", budget=0)
    while status["reason"] != "exit":
        status = ask("resume", budget=chance.randrange(1, 40000))
        states[status["position"]] = whole_state(status)
    for position in chance.choices(list(states), k=count):
        status = ask("seek", position=position)
        assert not status["output"], f"output is repeated at {position}"
        assert whole_state(status) == states[position], f"{position} differs"
    print(f"same at {len(states)} positions, after {status['furthest']} instructions")


for line in open(sys.argv[1], encoding="utf-8").read().splitlines():
    command, _, rest = line.partition(" ")
    if command == "steps":
        count, direction, motion = rest.split()
        stops = [ask(direction, motion=motion) for _ in range(int(count))]
        places = (f"g{s['goroutine']}:{s['location']['line']}" for s in stops)
        print(direction, motion, *places)
    elif command == "travel":
        travel(int(rest))
    elif command:
        if command == "show":
            ref = next(each["ref"] for each in variables if each["name"] == rest)
            response = ask("expand", ref=ref)
        else:
            response = ask(command, **json.loads(rest or "{}"))
        if "variables" in response:
            variables = response["variables"]
            for each in variables:
                print(each["name"], each["type"], "=", each["text"])
        else:
            print(command, brief(response))
