## Random numbers as a pure function of a key and an index (the lowbias32 hash). Nothing holds
## state, so floors can be made in any order and on any thread.

## Each use of a seed has its own stream, so that no two see the same numbers.
enum Stream {
	WALK = 5,
	DUNGEONS = 8,
	COUNT = 15,
	SPINE = 16,
	SPROUTS = 17,
	LOOPS = 18,
	SPECIALS = 19,
	FLOORS = 20,
	PLAN = 21,
	CAVES = 32,
	SPOTS = 33,
}

const MASK = 0xFFFFFFFF


## 32 random bits, which also serve as the key of further draws.
static func draw(key: int, index: int) -> int:
	var bits: int = key ^ (((index + 1) * 0x9E3779B9) & MASK)
	bits = ((bits ^ (bits >> 16)) * 0x7FEB352D) & MASK
	# This is 0x846CA68B less 2^32, which gives the same low bits and cannot overflow.
	bits = ((bits ^ (bits >> 15)) * -0x7B935975) & MASK
	return bits ^ (bits >> 16)


static func chance(key: int, index: int, percent: int) -> bool:
	return draw(key, index) % 100 < percent
