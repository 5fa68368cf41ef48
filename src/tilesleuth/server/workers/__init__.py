"""Work that runs beside the requests: queues for slow work, recurring jobs, and getting the kernels ready."""
