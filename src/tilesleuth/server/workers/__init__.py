"""Work that runs beside the requests: worker processes, the bots' threads, recurring jobs, and readying the kernels."""
