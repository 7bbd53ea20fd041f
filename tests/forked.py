"""The command in a real process, to pause, signal or starve.

Most of a short command's time goes on imports, so each is forked from a server that has done them.
Where the way that Python starts is the point, use `helpers.start`.
"""

import multiprocessing.util
import os
import subprocess
import sys
import tempfile

from pipeline.cli import main
from pipeline.store import sql

CAN_FORK = os.name == "posix"
if CAN_FORK:
    SERVER = multiprocessing.get_context("forkserver")
    SERVER.set_forkserver_preload(
        ["pytest", "polars", "pipeline.cli.app", "pipeline.report.summary", "pipeline.store.load"]
    )
    # The server's socket needs a short path, so its folder is made before a test can move TMPDIR.
    multiprocessing.util.get_temp_dir()


class Forked:
    """Used as a `Popen` with three pipes of text. No file may grow beyond `room` bytes."""

    def __init__(self, *arguments, pause_at=None, room=None):
        (stdin, keys), (out, stdout), (err, stderr) = (SERVER.Pipe(duplex=False) for _ in range(3))
        given = (stdin, stdout, stderr), dict(os.environ), arguments, pause_at, room
        self._process = SERVER.Process(target=_command, args=given)
        with stdin, stdout, stderr, keys, out, err:
            self._process.start()
            self.stdin = os.fdopen(os.dup(keys.fileno()), "w", buffering=1)
            self.stdout, self.stderr = (os.fdopen(os.dup(end.fileno())) for end in (out, err))
        self.pid, self.kill = self._process.pid, self._process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self):
        self._process.join(120)
        if self.returncode is None:
            self.kill()
            raise TimeoutError("the command did not end")
        return self.returncode

    def communicate(self, text=""):
        """What it prints must fit in the pipes."""
        with self.stdin, self.stdout, self.stderr:
            self.stdin.write(text)
            self.wait()
            return self.stdout.read(), self.stderr.read()


def paused_at(statement, *arguments):
    """It has reached this statement of sql/, and waits for a line."""
    if CAN_FORK:
        process = Forked(*arguments, pause_at=statement)
    else:
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        process = subprocess.Popen(
            [sys.executable, __file__, statement, *map(str, arguments)], text=True, **pipes
        )
    assert process.stdout.readline() == "paused\n"
    return process


def _run_with_pause(pause_at, *arguments):
    def pausing(name, text=sql.text):
        if name == pause_at:
            sql.text = text
            print("paused", flush=True)
            sys.stdin.readline()
        return text(name)

    sys.argv[1:], sql.text = map(str, arguments), pausing
    main()


def _command(streams, environment, arguments, pause_at, room):
    import resource

    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
    sys.stdin, sys.stdout = os.fdopen(0), os.fdopen(1, "w")
    sys.stderr = os.fdopen(2, "w", buffering=1)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None  # The server may have looked it up under another TMPDIR.
    if room is not None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    _run_with_pause(pause_at, *arguments)


if __name__ == "__main__":
    _run_with_pause(*sys.argv[1:])
