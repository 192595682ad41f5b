"""Installs a copy of this interpreter under the given prefix, with time zones of its own there, as conda does."""

import shutil
import struct
import sys
from pathlib import Path

prefix = Path(sys.argv[1])
stdlib = Path(shutil.__file__).resolve().parent
copy = prefix / stdlib.parent.name / stdlib.name
unused = shutil.ignore_patterns("test", "*-packages", "config-*", "idlelib", "ensurepip", "*.opt-?.pyc")
shutil.copytree(stdlib, copy, ignore=unused, ignore_dangling_symlinks=True, symlinks=True)
for library in stdlib.parent.glob("*.so*"):
    (copy.parent / library.name).symlink_to(library)
(prefix / "bin").mkdir()
shutil.copy(sys.executable, prefix / "bin/python3")

zones = prefix / "share/zoneinfo"
zones.mkdir(parents=True)
# RFC 8536: a zone with no transitions, one hour east of UTC.
(zones / "Lab").write_bytes(struct.pack(">4s16x6llbb4s", b"TZif", 0, 0, 0, 0, 1, 4, 3600, 0, 0, b"LAB"))
for variables in copy.glob("_sysconfigdata*.py"):
    if not variables.is_symlink():
        variables.write_text(f"{variables.read_text()}\nbuild_time_vars['TZPATH'] = {str(zones)!r}\n")
