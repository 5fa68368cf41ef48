"""What follows for certain from a view of Da Vinci Code: exact odds, sampled worlds, and the reasons for both."""
