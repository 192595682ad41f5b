"""Run on the host by an interpreter that the operator chose: prints, as JSON, the files that it needs."""

import json
import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

# What a manylinux wheel may expect of the system, less the graphical libraries.
WHEEL_LIBRARIES = (
    "libatomic.so.1 libdl.so.2 libexpat.so.1 libgcc_s.so.1 libm.so.6 libmvec.so.1 libpthread.so.0 "
    "libresolv.so.2 librt.so.1 libstdc++.so.6 libutil.so.1 libz.so.1"
)
# These modules would bring in X11, terminal, Kerberos and database libraries that no Action can use.
UNUSABLE_MODULES = ("_tkinter", "_curses", "readline", "nis", "_dbm", "_gdbm", "_test")


def libraries(executable: str, stdlib: Path) -> dict[str, str]:
    """Maps each library's name to the file that the dynamic loader picks for this interpreter."""
    # One run of the loader, as if every extension module were preloaded; ldd would need a run for each. Their names
    # are relative, since the list is separated by spaces, which also keeps the modules themselves out of the result.
    modules = sorted(path.name for path in stdlib.glob("lib-dynload/*.so"))
    preloaded = [WHEEL_LIBRARIES, *(f"lib-dynload/{name}" for name in modules if not name.startswith(UNUSABLE_MODULES))]
    tracing = os.environ | {"LD_TRACE_LOADED_OBJECTS": "1", "LD_PRELOAD": " ".join(preloaded)}
    listing = subprocess.run([executable], cwd=stdlib, env=tracing, capture_output=True, text=True, check=False).stdout
    found: dict[str, str] = {}
    for path in re.findall(r"^\t(?:\S+ => )?(/.+) \(0x[0-9a-f]+\)$", listing, re.MULTILINE):
        found.setdefault(Path(path).name, os.path.realpath(path))
    return found


def zoneinfo() -> dict[str, str] | None:
    """The interpreter's time zone database, and the module of build variables that tells it where to look."""
    search = (sysconfig.get_config_var("TZPATH") or "").split(os.pathsep)
    directory = next(filter(os.path.isdir, search), None)
    if directory is None:
        return None
    module = next(module for name, module in sys.modules.items() if name.startswith("_sysconfigdata"))
    return {"directory": directory, "variables": os.path.realpath(str(module.__file__))}


def main() -> None:
    executable = os.path.realpath(sys.executable)
    stdlib = Path(os.__file__).resolve().parent
    description = {
        "minor": sys.version_info.minor,
        "executable": executable,
        "stdlib": str(stdlib),
        "libraries": libraries(executable, stdlib),
        "zoneinfo": zoneinfo(),
    }
    json.dump(description, sys.stdout)


main()
