extends SceneTree
## Saves what the add-on's walker sees. After `--` come the picture's file, and then the position on
## the land, the eyes' height above it, and their turn and tilt in degrees. A colour after those
## takes the place of the sky.


func _initialize():
	var file = OS.get_cmdline_user_args()[0]
	var given = Array(OS.get_cmdline_user_args()).slice(1).map(func(each): return float(each))
	var scene = load("res://addons/endless_land/walk.tscn").instantiate()
	var land = scene.get_node("Land")
	var eyes = scene.get_node("Walker/Eyes")
	root.add_child(scene)
	RenderingServer.render_loop_enabled = false
	await process_frame
	land.travel_to(given[0], given[1])
	while not (land.is_settled() and land.target.can_process() and land.target.is_on_floor()):
		OS.delay_msec(2)
		await physics_frame
	eyes.position.y = given[2]
	eyes.rotation_degrees = Vector3(given[4], given[3], 0)
	if given.size() > 5:
		root.world_3d.environment.background_mode = Environment.BG_COLOR
		root.world_3d.environment.background_color = Color(OS.get_cmdline_user_args()[-1])
	RenderingServer.render_loop_enabled = true
	for frame in 2:
		await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(file)
	quit()
