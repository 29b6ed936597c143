@tool
extends Resource
## Where the objects stand.

## In metres: the side of the square cells that they are sorted into.
@export var cell_width: float
@export var grid: Vector2i
## For each model: its name, its sort, its usual size, and in base64 each object's cell as an int32
## and its transform as twelve floats.
@export var models: Array
