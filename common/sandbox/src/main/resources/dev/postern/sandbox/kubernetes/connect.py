"""Runs in the keeper container, out of any attempt's reach, and hands its exec streams to the supervisor."""

import socket
import sys
import time

with socket.socket(socket.AF_UNIX) as supervisor:
    patience = time.monotonic() + 20
    while supervisor.connect_ex("\0postern"):
        if time.monotonic() > patience:
            sys.exit("the supervisor does not listen")
        time.sleep(0.05)
    socket.send_fds(supervisor, [b"\0"], [0, 1])
    supervisor.recv(1)
