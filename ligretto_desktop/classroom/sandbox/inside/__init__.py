"""What runs in a sandbox, beside the pupil's code. Nothing outside imports it.

It is imported once, as the sandbox is compiled, and each sandbox starts from a copy of the memory
that this leaves. The pupil's code can change anything here, so no limit depends on it.
"""
