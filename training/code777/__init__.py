"""Training the networks of Code 777's ``master``: ``python -m training.code777``."""
