extends SceneTree
## Saves what the walker's eyes see. After `--` come the scene, and for each picture its file, x,y,z
## of the eyes and of what they look at, and the hour. With "below" for the hour, the walker first
## steps into the first entrance, and the places are on that floor.


func _initialize():
	var given = OS.get_cmdline_user_args()
	var map = load(given[0]).instantiate()
	var walker = map.get_node("Walker")
	root.add_child(map)
	walker.process_mode = Node.PROCESS_MODE_DISABLED
	for first in range(1, given.size(), 4):
		RenderingServer.render_loop_enabled = false
		await physics_frame
		await physics_frame
		var origin = Vector3.ZERO
		if given[first + 3] == "below":
			if not map.get_node("Dungeons").current:
				walker.position = map.get_node("Markers/Entrance1").position
				await map.get_node("Dungeons").arrived
			origin = map.get_node("Dungeons").position
			walker.position = origin + _vector(given[first + 1]) - 1.7 * Vector3.UP
		else:
			map.get_node("Sun").hour = float(given[first + 3])
		walker.get_node("Eyes").look_at_from_position(
			origin + _vector(given[first + 1]), origin + _vector(given[first + 2])
		)
		for frame in 20:
			await process_frame
		RenderingServer.render_loop_enabled = true
		for frame in 2:
			await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(given[first])
		var triangles = Performance.get_monitor(Performance.RENDER_TOTAL_PRIMITIVES_IN_FRAME)
		var calls = Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME)
		print("%s: %d triangles in %d draw calls" % [given[first], triangles, calls])
	quit()


func _vector(text):
	return str_to_var("Vector3(%s)" % text)
