# SPDX-License-Identifier: GPL-3.0-or-later
"""Proves functions of two object files equal. It shares nothing with the plugin."""


class Undecided(Exception):
    """The audit cannot go on, for the reason in the message."""
