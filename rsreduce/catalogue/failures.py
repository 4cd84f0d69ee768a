"""Why one place did not yield a data file. The next place may."""


class Unusable(Exception):
    """The message is a clause, which follows the name of the place in the user's error."""


class NoRarReader(Unusable):
    """The archive may be sound, but nothing on this machine can open it."""
