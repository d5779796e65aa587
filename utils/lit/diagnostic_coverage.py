"""Fails if a diagnostic in the tables is triggered by no lit test.

Usage: diagnostic_coverage.py BUILD_FOLDER SCRATCH_FOLDER
"""

import pathlib
import re
import shutil
import subprocess
import sys

ROOT = pathlib.Path(__file__).resolve().parents[2]


def declared():
    for table in sorted(ROOT.glob("include/goscript/Basic/Diagnostics*.def")):
        for name in re.findall(r"^DIAG\(\s*(\w+)", table.read_text(), re.M):
            yield table.name, name


def tests_of_diagnostics():
    for path in sorted((ROOT / "test").rglob("*")):
        if path.suffix not in (".go", ".gsir", ".test") or "Inputs" in path.parts:
            continue
        text = path.read_bytes()
        if b"RUN:" in text and re.search(rb"(error|warning|note):|expected-", text):
            yield path


def main(build, scratch):
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    log = scratch / "triggered.log"
    log.touch()
    # A test that fails is reported by the outer run.
    subprocess.run(
        ["lit", "-q", f"-Dbuild={build}", f"-Dcoverage={scratch}"]
        + list(tests_of_diagnostics()),
        stdout=subprocess.DEVNULL,
    )

    triggered = set(log.read_text().split())
    untested = [entry for entry in declared() if entry[1] not in triggered]
    for table, name in untested:
        print(f"{table}: no test triggers {name}")
    return 1 if untested else 0


if __name__ == "__main__":
    sys.exit(main(*map(pathlib.Path, sys.argv[1:])))
