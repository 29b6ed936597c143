extends NavigationRegion3D
## Lets agents find long paths. By default one gives up after 4,096 polygons, and stops short.

const USUAL_LIMIT = 4096


func _ready() -> void:
	get_tree().node_added.connect(_lift_limit)
	for agent in get_tree().root.find_children("*", "NavigationAgent3D", true, false):
		_lift_limit(agent)


func _lift_limit(node: Node) -> void:
	# Before Godot 4.5 there is no limit, and no such property.
	if node is NavigationAgent3D and node.get("path_search_max_polygons") == USUAL_LIMIT:
		node.set("path_search_max_polygons", 0)
