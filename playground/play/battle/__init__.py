"""The skirmish: a small RTS that bots play, in integers, to test a map."""
