"""The real server, which answers each line of its input with what it holds and has done."""

import gc
import json
import sys
import threading
import time
from pathlib import Path

import playground as pg
from playground.app.server import serve
from playground.app.shell.screen import Screen
from playground.app.warming import warm_up
from playground.cli.process import share_one_heap


def report():
    for _ in sys.stdin:
        gc.collect()
        pages = sum(type(each) is Screen for each in gc.get_objects())
        busy = sum(
            each.name in ("playground-pump", "playground-job") or "sweep" in each.name
            for each in threading.enumerate()
        )
        statm = Path("/proc/self/statm")
        megabytes = int(statm.read_text().split()[1]) * 4096 / 2**20 if statm.exists() else 0
        print(
            json.dumps(
                {
                    "pages": pages,
                    "busy": busy,
                    "megabytes": megabytes,
                    "seconds": time.process_time(),
                }
            ),
            flush=True,
        )


if __name__ == "__main__":
    share_one_heap()
    when_free = warm_up(pg.Recipe())
    threading.Thread(target=report, daemon=True).start()
    serve(pg.Recipe(), "127.0.0.1", None, False, when_free)
