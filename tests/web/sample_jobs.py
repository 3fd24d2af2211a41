"""Jobs that misbehave in known ways. A worker process imports them from here."""

import os
import time

from caracole.web.replies import Reply


def quick(ask, watch):
    return Reply(str(os.getpid()).encode())


def endless(ask, watch):
    while True:
        watch.check()


def slow(ask, watch):
    until = time.process_time() + 1
    while time.process_time() < until:
        watch.check()
    return Reply(b"done")


def deaf(ask, watch):
    time.sleep(600)


def greedy(ask, watch):
    hoard = b"x" * 300_000_000
    time.sleep(len(hoard))


def faulty(ask, watch):
    raise KeyError("a secret of the server's")


def fatal(ask, watch):
    os._exit(1)
