"""Runs in the keeper container: reads an archive of a given length, checks its digest and unpacks it."""

import hashlib
import io
import os
import shutil
import sys
import tarfile
import zipfile
from pathlib import PurePosixPath
from typing import IO

DIGEST_MISMATCH = 3


def unpack_packages(packed: IO[bytes], root: str) -> None:
    with zipfile.ZipFile(packed) as files:
        for name in files.namelist():
            path = PurePosixPath(root, name)
            if ".." in path.parts or not path.is_relative_to(root):
                sys.exit("a package holds only files below its root")
            os.makedirs(path.parent, exist_ok=True)
            with files.open(name) as source, open(path, "xb") as file:
                file.write(start := source.read(4))
                shutil.copyfileobj(source, file)
            os.chmod(path, 0o555 if start.startswith((b"\x7fELF", b"#!")) else 0o444)


length, digest, packages, *volumes = sys.argv[1:]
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
        elif str(path) == f"{packages}.zip" and (packed := entries.extractfile(entry)):
            unpack_packages(packed, packages)
        else:
            with open(path, "xb") as file:
                file.write(memoryview(archive)[entry.offset_data : entry.offset_data + entry.size])
            os.chmod(path, 0o555 if entry.mode & 1 else 0o444)
