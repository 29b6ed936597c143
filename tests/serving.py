"""Starting the real server, for tests and benchmarks."""

import json
import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from urllib.request import urlopen

import psutil


def _kill(process):
    """With its children: a server that has kernels to compile starts another process to help."""
    with suppress(psutil.NoSuchProcess):
        children = psutil.Process(process.pid).children()
        process.kill()
        for child in children:
            child.kill()


@contextmanager
def _process(arguments, environment):
    command, pipe = [sys.executable, *map(str, arguments)], subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, text=True, env=os.environ | environment
    ) as process:
        try:
            yield process, re.search(r"http\S+", process.stdout.readline()).group()
        finally:
            _kill(process)


@contextmanager
def running(*arguments, **environment):
    """Run Python until the block ends, and give the URL in its first line of output."""
    with _process(arguments, environment) as (_, url):
        yield url


def serving(*arguments, **environment):
    return running("-m", "playground", "--no-browser", *arguments, **environment)


@contextmanager
def watched():
    """Give the URL, and a function that asks the server about itself."""
    with _process(["-m", "tests.watched_app"], {}) as (process, url):

        def ask():
            print(file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield url, ask


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def answers(url):
    try:
        return urlopen(url).status == 200
    except OSError:
        return False


@contextmanager
def panel_serving(script):
    """As users run it. The URL answers once the server has started."""
    port = free_port()
    options = ["--port", str(port), "--address", "127.0.0.1", "--liveness"]
    with subprocess.Popen([sys.executable, "-m", "panel", "serve", script, *options]) as process:
        try:
            yield f"http://localhost:{port}/"
        finally:
            process.kill()
