extends SceneTree
## Does the jobs of test_same_bytes.py. After `--` comes their folder.

const Generator = preload("res://addons/endless_land/generator.gd")

var _folder := OS.get_cmdline_user_args()[0]
var _count := 0


func _initialize():
	for line in FileAccess.get_file_as_string(_folder + "/jobs.txt").split("\n"):
		var words = line.split(" ")
		var land = Generator.new()
		land.open(FileAccess.get_file_as_bytes(_folder.path_join(words[0])), int(words[1]))
		var height = land.height_at(float(words[2]), float(words[3]))
		_write([PackedFloat32Array([height]).to_byte_array()])
		for at in range(4, words.size(), 3):
			var made = land.chunk(int(words[at]), int(words[at + 1]), int(words[at + 2]))
			var place = PackedFloat64Array([made.left, made.top, made.spacing]).to_byte_array()
			var grids = [made.heights, made.water, made.splat, made.colours, made.biomes]
			_write([place] + grids + [made.objects, made.entrances, made.rivers])
	quit()


func _write(arrays):
	var file = FileAccess.open("%s/out/%d" % [_folder, _count], FileAccess.WRITE)
	_count += 1
	for each in arrays:
		file.store_buffer(each)
