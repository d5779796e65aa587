"""Takes commands and examples from the manual, for the tests in test/Manual."""

import argparse
import pathlib
import re
import subprocess
import sys

ROOT = pathlib.Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)


def blocks(page):
    return FENCE.findall((ROOT / page).read_text(encoding="utf-8"))


def commands(page):
    """Yields each command, and the output that the page shows, or None."""
    for language, text in blocks(page):
        if language == "sh":
            yield text, None
        elif text.startswith("$ "):
            for session in re.split(r"^\$ ", text, flags=re.M)[1:]:
                yield session.split("\n", 1)


def shows(expected, actual):
    """Whether the expected lines are in the output, in order. `…` is any text."""
    rest = iter(actual.splitlines())
    patterns = (".*".join(map(re.escape, line.split("…"))) for line in expected.splitlines())
    return all(any(re.fullmatch(pattern, line) for line in rest) for pattern in patterns)


def run(args):
    """Runs a page's commands in the working directory."""
    chosen = [c for c in commands(args.page) if not any(text in c[0] for text in args.skip)]
    if not chosen:
        sys.exit(f"{args.page} has no commands")
    for command, expected in chosen:
        done = subprocess.run(
            ["bash", "-ec", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )
        print(done.stdout, end="")
        if not (done.returncode == 0 if expected is None else shows(expected, done.stdout)):
            sys.exit(f"{args.page} is wrong about: {command}\n{done.stdout}")


def block(args):
    """Prints the one example of a page that contains some text."""
    found = [text for _, text in blocks(args.page) if args.text in text]
    if len(found) != 1:
        sys.exit(f"{len(found)} examples in {args.page} contain '{args.text}'")
    print(found[0], end="")


def prose(path):
    return FENCE.sub("", path.read_text(encoding="utf-8"))


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def faults(path, tests):
    page = path.relative_to(ROOT).as_posix()
    if any(commands(page)) and page not in tests:
        yield "no test in test/Manual names this page, which has commands"
    if page.startswith("docs/") and f"({page})" not in prose(ROOT / "README.md"):
        yield "README.md does not list this page"
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`.*?`", "", prose(path))):
        target = path.parent / name if name else path
        if not target.exists() or anchor and anchor not in anchors(target):
            yield f"broken link to {name}#{anchor}"
    for name in re.findall(r"`((?:lib|include|tools|runtime|utils|test|examples)/[\w./-]*)`", prose(path)):
        if not (ROOT / name).exists() and name not in tests and not re.fullmatch(r"runtime/(debug|pprof|trace|metrics|cgo|race|coverage)", name):
            yield f"there is no {name}"


def check(_):
    """Checks every page's links and paths, and that a test runs its commands."""
    tests = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "test/Manual").glob("*.test"))
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    found = [f"{path.name}: {fault}" for path in pages for fault in faults(path, tests)]
    sys.exit("\n".join(found) or None)


parser = argparse.ArgumentParser(description=__doc__)
verbs = parser.add_subparsers(required=True)
for action in (run, block, check):
    verb = verbs.add_parser(action.__name__, help=action.__doc__)
    verb.set_defaults(action=action)
    if action is not check:
        verb.add_argument("page", help="a path from the root of the checkout")
verbs.choices["run"].add_argument("--skip", action="append", default=[], help="leave out commands with this text")
verbs.choices["block"].add_argument("text")
arguments = parser.parse_args()
arguments.action(arguments)
