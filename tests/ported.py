"""docs/porting.md in plain Python, written from that page alone."""

from collections import defaultdict, deque
from itertools import count

WALK, DUNGEONS, COUNT, SPINE, SPROUTS, LOOPS, SPECIALS, FLOORS = 5, 8, 15, 16, 17, 18, 19, 20
NORTH, EAST, SOUTH, WEST = SIDES = range(4)
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
WORD = 2**32


def draw(key, *indices):
    for index in indices:
        key ^= (index + 1) * 0x9E3779B9 % WORD
        key = (key ^ (key >> 16)) * 0x7FEB352D % WORD
        key = (key ^ (key >> 15)) * 0x846CA68B % WORD
        key ^= key >> 16
    return key


def chance(percent, key, *indices):
    return draw(key, *indices) % 100 < percent


def floor_seed(seed, rules, entrance, number):
    seed = (seed + rules["seed_offset"] * 0x632BE5AB) % WORD
    if entrance > 0:
        seed = draw(seed, DUNGEONS, entrance)
    if number > 0:
        seed = draw(seed, FLOORS, number)
    return seed


def opposite(side):
    return side ^ 2


def step(cell, side):
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


def inside(rules, cell):
    x, y = cell
    return not rules["bounded"] or (0 <= x < rules["columns"] and 0 <= y < rules["rows"])


def left(rules, onward, x):
    return rules["columns"] - 1 - x if onward == EAST else x


def space(rules, columns, y):
    return max(y, rules["rows"] - 1 - y) + columns * rules["rows"]


def start_cell(rules, onward):
    if not rules["bounded"]:
        return 0, 0
    x, y = rules["columns"] // 2, rules["rows"] // 2
    if space(rules, left(rules, onward, x), y) < rules["locks"]:
        return (0 if onward == EAST else rules["columns"] - 1), 0
    return x, y


def capacity(rules, onward, cell, side):
    x, y = cell
    beyond = left(rules, onward, x)
    if side == onward:
        return 1 + space(rules, beyond - 1, y) if beyond else 0
    ahead = y if side == NORTH else rules["rows"] - 1 - y
    return ahead + beyond * rules["rows"] if ahead else 0


def spine(seed, rules):
    """The cells of the start and the spine, and each one's back."""
    onward = WEST if rules["locks"] > 0 and draw(seed, SPINE, 0) % 2 else EAST
    cells, backs = [start_cell(rules, onward)], [None]
    choices = [NORTH, SOUTH, onward]
    for index in range(rules["locks"]):
        first = draw(seed, SPINE, index + 1) % 3
        needed = rules["locks"] - index
        side = next(
            side
            for side in choices[first:] + choices[:first]
            if side != backs[-1]
            and (not rules["bounded"] or capacity(rules, onward, cells[-1], side) >= needed)
        )
        cells.append(step(cells[-1], side))
        backs.append(opposite(side))
    return cells, backs


def sprout(seed, rules, cells, taken):
    """A cell that branches off a recent room and the step to it, or None."""
    placed = len(cells)
    if not chance(rules["branching"], seed, SPROUTS, placed, 0):
        return None
    for attempt in range(1, 17):
        choice, side = divmod(draw(seed, SPROUTS, placed, attempt), 4)
        cell = step(cells[placed - 1 - choice % min(placed, 32)], side)
        touching = sum(step(cell, around) in taken for around in SIDES)
        if inside(rules, cell) and cell not in taken and touching == 1:
            return cell, side
    return None


def walk(rules, cursor, taken, sides):
    """The first empty cell that the cursor reaches, and the step to it."""
    while cursor in taken:
        side = next(sides)
        if inside(rules, step(cursor, side)):
            cursor = step(cursor, side)
    return cursor, side


def nucleus(rules):
    """Its cells, and each one's back."""
    locks, columns, rows = rules["locks"], rules["columns"], rules["rows"]
    x = y = 0
    if rules["bounded"]:
        x = max(0, min((columns - 1) // 2, columns - 1 + rows // 2 - locks))
        y = max(0, min((rows - 1) // 2, columns - 1 - x + rows - 1 - locks))
    cells, backs, heading = [(x, y)], [None], EAST
    for index in range(locks):
        side = heading
        fits_below = inside(rules, (cells[-1][0], cells[-1][1] + locks - index))
        if fits_below or not inside(rules, step(cells[-1], heading)):
            side, heading = SOUTH, opposite(heading)
        cells.append(step(cells[-1], side))
        backs.append(opposite(side))
    depths, queue = list(range(locks + 1)), [0]
    for room in queue:
        queue += [room + 1] * (room < locks)
        for side in SIDES:
            if len(cells) - 1 - max(depths) >= rules["secrets"]:
                return cells, backs
            if inside(rules, cell := step(cells[room], side)) and cell not in cells:
                queue.append(len(cells))
                cells.append(cell)
                backs.append(opposite(side))
                depths.append(depths[room] + 1)
    return cells, backs


def place_rooms(seed, rules, cells, backs):
    total = rules["rooms"] + draw(seed, COUNT) % (rules["extra_rooms"] + 1)
    taken = set(cells)
    # Shared by all the walks, because the step counter is never reset.
    sides = (draw(seed, WALK, counter) >> 30 for counter in count())
    while len(cells) < total:
        cell, side = sprout(seed, rules, cells, taken) or walk(rules, cells[-1], taken, sides)
        cells.append(cell)
        backs.append(opposite(side))
        taken.add(cell)
    return [(x - cells[0][0], y - cells[0][1]) for x, y in cells], backs


def open_doors(seed, cells, backs, loops):
    """For each room, a dict from the side of a door to the room behind it."""
    numbers = {cell: room for room, cell in enumerate(cells)}
    doors = [{} for _ in cells]
    for room, cell in enumerate(cells):
        for side in SIDES:
            other = numbers.get(step(cell, side))
            if other is None or other > room:
                continue
            if side == backs[room] or chance(loops, seed, LOOPS, 4 * room + side):
                doors[room][side] = other
                doors[other][opposite(side)] = room
    return doors


def measure_distances(doors):
    distances, queue = {0: 0}, deque([0])
    while queue:
        room = queue.popleft()
        for other in doors[room].values():
            if other not in distances:
                distances[other] = distances[room] + 1
                queue.append(other)
    return distances


def connect(seed, rules, cells, backs):
    # Loops can bring the boss too near to fit the locks; then do without them.
    for loops in (rules["loops"], 0):
        doors = open_doors(seed, cells, backs, loops)
        distances = measure_distances(doors)
        boss = min(distances, key=lambda room: (-distances[room], len(doors[room]), room))
        if distances[boss] >= rules["locks"]:
            break
    return doors, distances, boss


def find_parents(doors, distances):
    parents = {}
    for room in range(1, len(doors)):
        nearer = [side for side, other in doors[room].items() if distances[other] < distances[room]]
        parents[room] = doors[room][min(nearer)]
    return parents


def remove_doors(doors, parents, room, others):
    """Remove the room's doors to the others, unless one room is the other's parent."""
    for side, other in list(doors[room].items()):
        if other in others and parents.get(room) != other and parents.get(other) != room:
            del doors[room][side], doors[other][opposite(side)]


def boss_path(parents, boss):
    """The rooms on the path of parents from the boss, the start first."""
    path = [boss]
    while path[-1] != 0:
        path.append(parents[path[-1]])
    return path[::-1]


def locked_rooms(path, locks):
    """For each lock, the room whose door to its parent it is on."""
    return [path[(len(path) - 1) * (lock + 1) // locks] for lock in range(locks)]


def separate_zones(doors, distances, parents, locked):
    zones = {0: 0}
    # Nearest first, so that a parent has its zone before its children need it.
    for room in sorted(parents, key=distances.get):
        zones[room] = zones[parents[room]] + (room in locked)
    for room in zones:
        foreign = [other for other in doors[room].values() if zones[other] != zones[room]]
        # A door to a parent in another zone is a locked one.
        remove_doors(doors, parents, room, foreign)
    return zones


def key_room(zone, zones, dead_ends, distances, allowed):
    rooms = [room for room in allowed if zones[room] == zone]
    return min(rooms, key=lambda room: (room not in dead_ends, -distances[room], room))


def special_rooms(seed, rules, rooms, dead_ends, path, keys):
    order = sorted(
        rooms,
        key=lambda room: (
            room not in dead_ends,
            room in path,
            room in keys,
            draw(seed, SPECIALS, room),
        ),
    )
    specials = {}
    for kind in ("secrets", "treasure", "shops"):
        specials[kind], order = order[: rules[kind]], order[rules[kind] :]
    return specials


def floor(seed, rules, entrance=0, number=0):
    rules = defaultdict(int, {"loops": 100, **rules})
    seed = floor_seed(seed, rules, entrance, number)
    for beginning in (spine(seed, rules), nucleus(rules)):
        cells, backs = place_rooms(seed, rules, *beginning)
        doors, distances, boss = connect(seed, rules, cells, backs)
        if len(cells) - 1 - distances[boss] >= rules["secrets"]:
            break
    parents = find_parents(doors, distances)
    if rules["boss_in_dead_end"]:
        remove_doors(doors, parents, boss, list(doors[boss].values()))
    path = boss_path(parents, boss)
    locked = locked_rooms(path, rules["locks"])
    zones = separate_zones(doors, distances, parents, locked)
    dead_ends = {room for room in parents if len(doors[room]) == 1}
    keys = [key_room(zone, zones, dead_ends, distances, zones) for zone in range(rules["locks"])]
    specials = special_rooms(seed, rules, set(parents) - {boss}, dead_ends, set(path), keys)
    plain = [
        room for room in zones if set(specials["secrets"]).isdisjoint(boss_path(parents, room))
    ]
    keys = [key_room(zone, zones, dead_ends, distances, plain) for zone in range(rules["locks"])]
    return {
        "rooms": [list(cell) for cell in cells],
        "doors": [sum(1 << side for side in sides) for sides in doors],
        "boss": boss,
        "locks": [[*sorted((room, parents[room])), keys[lock]] for lock, room in enumerate(locked)],
        **specials,
    }
