"""What C and C++ host programs need: the headers, a tree shaped like CANN's, and the planner."""
