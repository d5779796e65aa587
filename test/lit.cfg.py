# lit configuration. Parameters:
#   --param build=DIR   the build folder (default: build)
#   --param update=1    rewrite each program's .out from real Go
#   --param stress=1    run programs only with --vm, and force collections

import os
import shutil
import site
import sys

import lit.formats

root = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
site.addsitedir(os.path.join(root, "utils", "lit"))
import goscript_formats

build = os.path.join(root, lit_config.params.get("build", "build"))

config.name = "GoScript"
config.test_format = goscript_formats.GoScriptTest()
config.suffixes = [".go", ".gsir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(root, "test")
config.test_exec_root = os.path.join(build, "test")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(build, "bin"), os.environ["PATH"]]
)
config.environment["GOTOOLCHAIN"] = "local"
for name in ["CONDA_PREFIX", "GOCACHE", "HOME"]:
    if name in os.environ:
        config.environment[name] = os.environ[name]

# lit needs psutil for this.
if lit_config.maxIndividualTestTimeIsSupported[0]:
    lit_config.maxIndividualTestTime = 300

if shutil.which("chromium"):
    config.available_features.add("chromium")

config.substitutions += [
    ("%root", root),
    ("%goscript", os.path.join(build, "bin", "goscript")),
    (
        "%tsc",
        "tsc --strict --noEmit --target es2022 --lib es2024,dom"
        " --module nodenext --allowImportingTsExtensions --erasableSyntaxOnly"
        " --skipLibCheck",
    ),
]


def cached(name):
    with open(os.path.join(build, "CMakeCache.txt"), encoding="utf-8") as cache:
        return next(line for line in cache if line.startswith(name + ":")).split("=", 1)[1].strip()


# What another CMake project needs to link with this build's libraries.
same_tools = ["CMAKE_C_COMPILER", "CMAKE_CXX_COMPILER", "LLVM_DIR"]
config.substitutions += [
    ("%cmake_options", " ".join('"-D%s=%s"' % (name, cached(name)) for name in same_tools)),
    ("%manual", "%python " + os.path.join(root, "utils", "lit", "manual.py")),
]
config.available_features.add(sys.platform)

# utils/lit/diagnostic_coverage.py runs some tests again, in a folder of its
# own, to learn which diagnostics they trigger.
config.substitutions += [("%build", build), ("%python", '"%s"' % sys.executable)]
if "coverage" in lit_config.params:
    config.test_exec_root = lit_config.params["coverage"]
    config.environment["GOSCRIPT_DIAGNOSTIC_LOG"] = os.path.join(
        config.test_exec_root, "triggered.log"
    )
