"""Work that runs beside the requests: queues for slow work, recurring jobs, and loading the bots."""
