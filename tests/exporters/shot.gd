extends SceneTree
## Saves what the walker's eyes see. After `--` come the scene, the picture's file, and x,y,z of the
## eyes and of what they look at.


func _initialize():
	var given = OS.get_cmdline_user_args()
	var map = load(given[0]).instantiate()
	root.add_child(map)
	map.get_node("Walker").process_mode = Node.PROCESS_MODE_DISABLED
	await process_frame
	map.get_node("Walker/Eyes").look_at_from_position(_vector(given[2]), _vector(given[3]))
	var grain = map.get_node("Ground").material.get_shader_parameter("grain")
	while grain.get_image() == null:
		await process_frame
	for frame in 3:
		await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(given[1])
	quit()


func _vector(text):
	return str_to_var("Vector3(%s)" % text)
