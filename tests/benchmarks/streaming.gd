extends SceneTree
## Prints the microseconds that the add-on takes in each frame, from its start and then over 2 km.
## Its textures and meshes go to a real driver, but nothing is drawn, since there is no GPU.

const METRES_A_FRAME = 1.5


func _initialize():
	var scene = load("res://addons/endless_land/walk.tscn").instantiate()
	var land = scene.get_node("Land")
	var spent = []
	root.add_child(scene)
	RenderingServer.render_loop_enabled = false
	Engine.max_fps = 60
	await process_frame
	land.set_process(false)
	for frame in 1600:
		await process_frame
		if frame > 250:
			land.target.position.x += METRES_A_FRAME
			land.target.position.y = land.height_at(land.target.position) + 0.3
		# Drawing updates new nodes every frame. Without this query, which does too, they would all
		# wait for the first node to be freed.
		RenderingServer.instances_cull_aabb(AABB(), root.world_3d.scenario)
		var start = Time.get_ticks_usec()
		land._process(0)
		spent.append(Time.get_ticks_usec() - start)
	print(JSON.stringify(spent))
	quit()
