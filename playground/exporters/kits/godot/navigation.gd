extends NavigationRegion3D
## Fits the level for agents.

# By default an agent gives up after so many polygons, and stops short.
const USUAL_LIMIT = 4096

## The ground and the blockers join this collision layer. A body that has it alone as its mask can
## follow any path, since the mesh does not go round trunks, rocks, houses or rails.
@export_flags_3d_physics var travel_layer := 2


func _ready() -> void:
	for parent in ["../Level/terrain", "../Level/travel"]:
		if has_node(parent):
			for body in get_node(parent).find_children("*", "StaticBody3D"):
				body.collision_layer |= travel_layer
	get_tree().node_added.connect(_lift_limit)
	for agent in get_tree().root.find_children("*", "NavigationAgent3D", true, false):
		_lift_limit(agent)


func _lift_limit(node: Node) -> void:
	# Before Godot 4.5 there is no limit, and no such property.
	if node is NavigationAgent3D and node.get("path_search_max_polygons") == USUAL_LIMIT:
		node.set("path_search_max_polygons", 0)
