"""Finished answers in a checkpoint.

Other saved work is filed under the way it was done, which a later release or another option may change. An answer is
filed under its question alone, so its key and its form must stay the same in every release.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from caracole.runtime.checking import OnChecked, Routes, agreed
from caracole.runtime.fingerprints import fingerprint
from caracole.runtime.job import Job


class Answer(NamedTuple):
    """A `value` made of integers, text and lists, and the `routes` that gave it."""

    value: Any
    routes: Routes

    @property
    def route(self) -> str:
        return self.routes[0]

    @property
    def is_checked(self) -> bool:
        return len(self.routes) > 1


def settled(
    job: Job,
    method: str | None,
    on_checked: OnChecked | None,
    work_out: Callable[[], Answer],
    confirm: Callable[[Answer], Routes] | None = None,
) -> Any:
    """Return the value of a job's answer, or of a term's. Do only what its checkpoint lacks.

    A saved answer serves unless another `method` is forced. Without `confirm`, `work_out` must do its own checking.
    """
    answer = saved_answer(job)
    if not answer or method not in (None, answer.route) or (on_checked and not confirm and not answer.is_checked):
        answer = _kept(work_out(), job)
    if on_checked:
        if confirm and not answer.is_checked:
            answer = _kept(answer._replace(routes=confirm(answer)), job)
        on_checked(answer.routes)
    return answer.value


def saved_answer(job: Job) -> Answer | None:
    if not job.checkpoint or not (saved := job.checkpoint.results.get(_key(job))):
        return None
    return Answer(saved["value"], tuple(saved["routes"]))


def _kept(answer: Answer, job: Job) -> Answer:
    """Save an answer, which must not contradict the one that it replaces."""
    if job.checkpoint:
        if earlier := saved_answer(job):
            agreed((earlier.route, answer.route), fingerprint(earlier.value), fingerprint(answer.value))
        job.checkpoint.keep(_key(job), answer._asdict())
        job.checkpoint.save_if_due()
    return answer


def _key(job: Job) -> str:
    return f"answer{job.scope}"
