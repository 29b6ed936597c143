extends RefCounted
## Threads that each have a generator, and make the chunks that are wanted most.

const Generator = preload("generator.gd")
const Prepared = preload("prepared.gd")

var _threads: Array[Thread] = []
var _lock := Mutex.new()
var _signal := Semaphore.new()
var _wanted: Array[Vector3i] = []
## The places that are being made, or are made and not yet taken.
var _taken := {}
var _made: Array[Prepared] = []
var _is_stopping := false


func start(generators: Array[Generator], kinds: Array, object_levels: int) -> void:
	for generator in generators:
		var thread := Thread.new()
		thread.start(_work.bind(generator, kinds, object_levels), Thread.PRIORITY_LOW)
		_threads.append(thread)


## The last of these places is made first. Any that were wanted before are forgotten.
func want(places: Array[Vector3i]) -> void:
	_lock.lock()
	_wanted = places
	_lock.unlock()
	for thread in _threads:
		_signal.post()


## A chunk that is made, or null.
func take() -> Prepared:
	_lock.lock()
	var prepared: Prepared = _made.pop_front()
	if prepared:
		_taken.erase(prepared.chunk.place)
		_wanted.erase(prepared.chunk.place)
	_lock.unlock()
	return prepared


func stop() -> void:
	_is_stopping = true
	want([])
	for thread in _threads:
		thread.wait_to_finish()
	_threads.clear()


func _work(generator: Generator, kinds: Array, object_levels: int) -> void:
	while not _is_stopping:
		var place = _next_place()
		if place == null:
			_signal.wait()
			continue
		var chunk := generator.chunk(place.x, place.y, place.z)
		var prepared := Prepared.new(chunk, kinds, place.z < object_levels)
		_lock.lock()
		_made.append(prepared)
		_lock.unlock()


func _next_place() -> Variant:
	_lock.lock()
	var place = _wanted.pop_back()
	while place != null and _taken.has(place):
		place = _wanted.pop_back()
	if place != null:
		_taken[place] = true
	_lock.unlock()
	return place
