"""Errors that users can act on. The command line prints their message and exits with their code."""


class NormsparkError(Exception):
    """A failure whose message names the place, the cause and the remedy."""

    exit_code = 1


class InputError(NormsparkError):
    """A file, argument or setting is wrong; running again unchanged will not help."""

    exit_code = 2
