"""Land with no edge, made a chunk at a time by kernels alone. `chunks.py` shows the order.

Every step reads only so far, and keys its random numbers by position. So a sample has the same
value in whatever window it is made.
"""

KERNELS_FROM = "terrain", "detail", "landforms"
