"""The kinds of lit test.

- X.go, or a module folder X/, under test/Cases or test/Exec is a program. What
  it prints under `goscript run`, with and without --vm, must equal X.out.
- test/Bench/program.test runs once for each program in bench/.
- Any other file holds RUN lines.
"""

import difflib
import os
import re
import signal
import subprocess

import lit.formats
import lit.Test
import lit.TestRunner

PROGRAM_SUITES = ("Cases", "Exec")
TIME_CAP_SECONDS = 120
BACK_ENDS = ([], ["--vm"])
STRESS = (["--vm", "--gc-every", "1"],)
# A test under Exec may be about something that only JavaScript has.
VM_REFUSAL = re.compile(rb"error: .* needs .*(with --vm|machine does not implement)\n")

# Stack traces and signal details hold addresses, which differ in every build.
TRACE = re.compile(
    rb"^\[signal .*\n|^\n(goroutine \d+ .*|runtime stack):\n(?s:.*)", re.MULTILINE
)


def transcript(command, folder, environment):
    """Returns both streams of a command, and its status unless that is 0."""
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as process:
        try:
            output, _ = process.communicate(timeout=TIME_CAP_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGTERM)
            raise
    if process.returncode == 0:
        return output
    return TRACE.sub(b"", output) + b"exit status %d\n" % process.returncode


def run_program(test, params):
    source = test.getSourcePath()
    expected_path = source.removesuffix(".go") + ".out"
    folder, target = (source, ".") if os.path.isdir(source) else os.path.split(source)
    environment = test.config.environment

    if "update" in params:
        binary = test.getExecPath() + ".native"
        subprocess.run(
            ["go", "build", "-o", binary, target],
            cwd=folder,
            # A module's go line may ask for a newer Go than the installed one.
            env={**environment, "GOTOOLCHAIN": "auto"},
            check=True,
        )
        with open(expected_path, "wb") as file:
            file.write(transcript([binary], folder, environment))
        os.remove(binary)
        return lit.Test.PASS, ""

    if not os.path.exists(expected_path):
        return lit.Test.UNRESOLVED, "No .out file; run ./dev update-expected\n"
    with open(expected_path, "rb") as file:
        expected = file.read()
    for flags in STRESS if "stress" in params else BACK_ENDS:
        try:
            actual = transcript(["goscript", "run", *flags, target], folder, environment)
        except subprocess.TimeoutExpired as error:
            return lit.Test.TIMEOUT, str(error)
        may_refuse = flags and test.path_in_suite[0] == "Exec"
        if actual != expected and not (may_refuse and VM_REFUSAL.search(actual)):
            return lit.Test.FAIL, difference(expected, actual, flags)
    return lit.Test.PASS, ""


def difference(expected, actual, flags):
    sides = (
        text.decode(errors="backslashreplace").splitlines(keepends=True)
        for text in (expected, actual)
    )
    name = " ".join(["goscript", *flags])
    return "".join(list(difflib.unified_diff(*sides, "go", name, n=1))[:100])


class BenchTest(lit.Test.Test):
    """The shared script, applied to one benchmark program."""

    def getSourcePath(self):
        return self.suite.getSourcePath(("Bench", "program.test"))

    def program(self):
        return self.suite.getSourcePath(("..", "bench", self.path_in_suite[-1]))


class GoScriptTest(lit.formats.ShTest):
    def getTestsInDirectory(self, suite, path, lit_config, config):
        if path == ("Bench",):
            for entry in os.scandir(suite.getSourcePath(("..", "bench"))):
                if os.path.exists(os.path.join(entry.path, "expected.txt")):
                    yield BenchTest(suite, path + (entry.name,), config)
            return
        for depth in range(1, len(path) + 1):
            if os.path.exists(suite.getSourcePath(path[:depth] + ("go.mod",))):
                # The folder is one program, and what lies below is part of it.
                if depth == len(path) and path[0] in PROGRAM_SUITES:
                    yield lit.Test.Test(suite, path, config)
                return
        yield from super().getTestsInDirectory(suite, path, lit_config, config)

    def execute(self, test, lit_config):
        if isinstance(test, BenchTest):
            program = ("%program", os.path.normpath(test.program()))
            return lit.TestRunner.executeShTest(test, lit_config, False, [program])
        if test.path_in_suite[0] in PROGRAM_SUITES:
            return run_program(test, lit_config.params)
        return super().execute(test, lit_config)
