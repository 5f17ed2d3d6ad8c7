"""The one executor of all jobs: this process, others on this machine, or a Dask cluster."""

from compdb.runtime.workers.base import HERE, Workers

__all__ = ["HERE", "Workers", "start_workers"]


def start_workers(jobs: int | None = None, scheduler: str | None = None) -> Workers:
    """Use it in a `with`. No local process starts before its first task."""
    if scheduler:
        from compdb.runtime.workers.cluster import ClusterWorkers

        return ClusterWorkers(scheduler)
    if jobs == 1:
        return HERE
    from compdb.runtime.workers.local import LocalWorkers

    return LocalWorkers(jobs)
