"""The land between the working grid's samples. Nothing here moves anything that is placed."""
