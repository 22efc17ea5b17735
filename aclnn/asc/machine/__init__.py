"""The simulated AI core under the language: memory, pipes and the checker. All private."""
