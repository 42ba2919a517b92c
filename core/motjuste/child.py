"""Runs a job in a child process, so that the memory it needs goes back to the system."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import BinaryIO

from motjuste.errors import MotjusteError
from motjuste.progress import Progress


def run_in_child(job: Callable[[Progress], object], progress: Progress) -> None:
    """`job` must pickle. Its progress, and any OSError or MotjusteError, come back to this process."""
    # multiprocessing would import the caller's script a second time; -P keeps the working folder off the path.
    command = [sys.executable, "-P", "-c", "from motjuste.child import _serve; _serve()"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdin and child.stdout
        with child.stdin:
            pickle.dump(job, child.stdin)
        try:
            while True:
                message = pickle.load(child.stdout)
                if isinstance(message, Exception):
                    raise message from ChildProcessError()  # with a cause, the bot keeps it from players
                getattr(progress, message[0])(*message[1:])
        except (EOFError, pickle.UnpicklingError):  # the second if it died in the middle of a message
            pass
        except BaseException:
            child.kill()
            raise
    if child.returncode:
        raise MotjusteError("A background job was stopped, perhaps for lack of memory. Run the command again.")


class Relay(Progress):
    """Progress for a child process: it pickles each call down a pipe to the parent."""

    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe = pipe

    def step(self, task: str, done: float) -> None:
        self.send(("step", task, done))

    def note(self, message: str) -> None:
        self.send(("note", message))

    def send(self, message: object) -> None:
        try:
            self._pipe.write(pickle.dumps(message))
        except OSError:  # the parent is gone, and its lock with it; Windows does not call that a broken pipe
            os._exit(1)


def _serve() -> None:
    relay = Relay(os.fdopen(os.dup(1), "wb", buffering=0))
    os.dup2(2, 1)
    try:
        pickle.load(sys.stdin.buffer)(relay)
    except MotjusteError as error:
        relay.send(MotjusteError(str(error)))
    except OSError as error:  # of a full disk, NumPy says only how much it wrote
        relay.send(MotjusteError(f"A background job could not use the disk ({error}). Is it full?"))
    except (MemoryError, KeyboardInterrupt):
        sys.exit(1)
