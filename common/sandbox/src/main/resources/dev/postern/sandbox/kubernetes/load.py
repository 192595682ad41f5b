"""Runs in the keeper container: reads an archive of a given length, checks its digest and unpacks it."""

import hashlib
import io
import os
import sys
import tarfile
from pathlib import PurePosixPath

DIGEST_MISMATCH = 3

length, digest, *volumes = sys.argv[1:]
archive = sys.stdin.buffer.read(int(length))
if hashlib.sha256(archive).hexdigest() != digest:
    sys.exit(DIGEST_MISMATCH)

os.umask(0o022)
with tarfile.open(fileobj=io.BytesIO(archive), mode="r:", encoding="utf-8") as entries:
    for entry in entries:
        path = PurePosixPath("/", entry.name)
        if ".." in path.parts or not (entry.isfile() or entry.isdir()):
            sys.exit("an artifact holds only files and directories below its root")
        if not any(str(parent) in volumes for parent in path.parents):
            continue
        if entry.isdir():
            os.mkdir(path)
        else:
            with open(path, "xb") as file:
                file.write(memoryview(archive)[entry.offset_data : entry.offset_data + entry.size])
            os.chmod(path, 0o555 if entry.mode & 1 else 0o444)
