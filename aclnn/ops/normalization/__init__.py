"""Softmax, the norms, the gates and rotary embedding."""
