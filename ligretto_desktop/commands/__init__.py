"""One module a command, each with HELP, add_arguments(parser) and run(args).

Listing the commands imports them all, so pygame and Blinka are imported inside `run`.
"""
