"""Warm worker processes, each with a pool of its own, so that one's death costs no other its work."""

import gc
import multiprocessing
import os
import shutil
import signal
import tempfile
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool

from ...common.stops import own_fault
from .entry import Entry, Job, failed, run_job


def _start_worker(scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    gc.set_threshold(100_000)
    tempfile.tempdir = scratch  # a worker exits without removing WeasyPrint's font folder

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            shutil.rmtree(scratch, ignore_errors=True)
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()


def run_jobs(jobs: Sequence[Job], workers: int) -> Iterator[tuple[Job, Entry | None]]:
    """Each job with its entry, as it finishes. A job whose worker dies is tried once more."""
    waiting = deque((job, False) for job in jobs)
    idle: list[ProcessPoolExecutor] = []
    running: dict[Future[Entry | None], tuple[ProcessPoolExecutor, Job, bool]] = {}
    with tempfile.TemporaryDirectory(prefix="worksheet-", ignore_cleanup_errors=True) as scratch:
        try:
            while waiting or running:
                while waiting and len(running) < workers:
                    context = multiprocessing.get_context("spawn")
                    worker = idle.pop() if idle else ProcessPoolExecutor(1, context, _start_worker, (scratch,))
                    try:
                        running[worker.submit(run_job, waiting[0][0])] = (worker, *waiting[0])
                        waiting.popleft()
                    except BrokenProcessPool:  # it died between two jobs
                        worker.shutdown()
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    worker, job, retried = running.pop(future)
                    error = future.exception()
                    if not isinstance(error, BrokenProcessPool):
                        idle.append(worker)
                        yield job, failed(job, own_fault(error)) if error else future.result()
                        continue
                    worker.shutdown()
                    if retried:
                        yield job, failed(job, "The process making this report died twice. Memory may have run out.")
                    else:
                        waiting.append((job, True))
        finally:
            for worker in (*idle, *(each for each, _, _ in running.values())):
                worker.shutdown()
