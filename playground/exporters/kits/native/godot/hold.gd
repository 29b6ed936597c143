extends RefCounted
## Keeps a body still, so that it cannot fall while the ground under it is being made.

var _body: Node
var _mode: Node.ProcessMode


## Lets go of any other. With null, or a node that is no body, nothing is held.
func keep(node: Node) -> void:
	if is_instance_valid(_body):
		if _body == node:
			return
		_body.process_mode = _mode
	_body = node if node is PhysicsBody3D else null
	if _body:
		_mode = _body.process_mode
		_body.process_mode = Node.PROCESS_MODE_DISABLED
