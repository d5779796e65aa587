"""Checks includes and links against the table in docs/architecture.md."""

import os
import pathlib
import re
import sys

root = pathlib.Path(sys.argv[1])
design = (root / "docs/architecture.md").read_text(encoding="utf-8")
allowed = {}
for name, uses in re.findall(r"^\| `lib/(\w+)` \|(.*?)\|", design, re.M):
    # A row names only the rows above it, so there is no cycle.
    allowed[name] = {name}.union(*(allowed[used] for used in re.findall(r"\w+", uses)))

faults = []
for folder in [*root.glob("lib/*"), *root.glob("include/goscript/*")]:
    for path in filter(pathlib.Path.is_file, folder.rglob("*")):
        text = path.read_text(encoding="utf-8")
        used = re.findall(r'#include "goscript/(\w+)/', text)
        used += " ".join(re.findall(r"goscript_library\(\w+ DEPENDS ([^)]*)", text)).split()
        where = path.relative_to(root)
        faults += [f"{where}: {folder.name} may not use {name}" for name in used if name not in allowed[folder.name]]
        for header in re.findall(r'#include "(\.\./.*)"', text):
            if folder not in pathlib.Path(os.path.normpath(path.parent / header)).parents:
                faults.append(f"{where}: includes {header}, which is private to another library")
sys.exit("\n".join(faults) or None)
