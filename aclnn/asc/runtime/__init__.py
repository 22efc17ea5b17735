"""The host side: platform choice, the jit decorator and launches."""
