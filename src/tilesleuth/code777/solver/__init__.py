"""What follows for certain from a view of Code 777: exact odds, sampled worlds, and the reasons for both."""
