"""A skirmish in plain Python, on the same grid: a judge, and the benchmark's peer."""

from collections import Counter
from types import SimpleNamespace as Thing

from playground.play.battle.armies import new_state, rules_for
from tests.twins import draw

TICKS, FAR = 40, 2**30
WAYS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
TEMPERAMENTS = ((170, 25, 80), (110, 50, 60), (70, 90, 40))
KIND = ("speed", "damage", "full_health", "squared_range")


def roll(key, index, count):
    return draw(key, index) * count >> 32


def allied(side, other):
    return (side and side.team) == (other and other.team)


class Twin:
    def __init__(self, world):
        battlefield = world.pipeline.battle.battlefield
        vars(self).update(
            {
                name: value if name == "wrap" else value.tolist()
                for name, value in battlefield.grid._asdict().items()
            }
        )
        self.rules, self.players = (
            rules_for(battlefield, world.recipe),
            battlefield.players.tolist(),
        )
        self.roster = new_state(battlefield, world.recipe).units
        self.rows, self.columns = battlefield.grid.costs.shape
        self.blocks = battlefield.blocks.shape

    def play(self, seed):
        """The winner, the days, each player's score, and each unit's last place and health."""
        self.deploy(seed)
        days = 0
        while days < self.rules.days and len({unit.side.team for unit in self.living}) > 1:
            days += 1
            self.day(draw(seed, days))
        points = Counter({unit.side.team: 0 for unit in self.living})
        for side in (side for side in self.sides if side.team in points):
            points[side.team] += side.score
        best = [team for team in points if points[team] == max(points.values())]
        winners = [side for side in self.sides if [side.team] == best]
        winner = winners and max(winners, key=lambda side: side.score)
        scores = [self.sides[self.players.index(player)].score for player in sorted(self.players)]
        units = [[unit.x, unit.y, -(-100 * unit.health // unit.full_health)] for unit in self.units]
        return self.players[winner.number] if winner else -1, days, scores, units

    @property
    def living(self):
        return [unit for unit in self.units if unit.health]

    def deploy(self, seed):
        count, spread = len(self.starts), self.rules.skill
        self.sides, self.squads, self.units = [], [], []
        for number in range(count):
            bot = draw(seed // count, 0, (number + seed) % count)
            greed, care, nerve = TEMPERAMENTS[roll(bot, 0, 3)]
            skill = 100 - spread + roll(bot, 1, 2 * spread + 1)
            self.sides.append(
                Thing(number=number, score=0, greed=greed, care=care, nerve=nerve, skill=skill)
            )
            self.sides[-1].team = self.teams[number]
        for number, row in enumerate(self.roster):
            side = self.sides[row["side"]]
            if row["squad"] == len(self.squads):
                self.squads.append(
                    Thing(side=side, units=[], under_fire=False, stays_out=False, order=None)
                )
            unit = Thing(
                number=number,
                side=side,
                squad=self.squads[-1],
                **{name: int(row[name]) for name in KIND},
            )
            self.enlist(unit, *self.posts[self.starts[side.number]])
            self.units.append(unit), unit.squad.units.append(unit)
        self.holders, self.owners = [None] * len(self.posts), {}
        self.take_cells() if self.rules.by_cells else self.take_flags()

    def enlist(self, unit, x, y):
        vars(unit).update(
            x=x, y=y, health=unit.full_health, target=None, spare=0, wounds=0, dug_in=False
        )
        unit.seen_by, unit.sighted_by = set(), set()

    def day(self, key):
        luck = self.rules.luck
        for side in self.sides:
            side.haste = (
                (100 - luck + roll(key, TICKS + side.number, 2 * luck + 1)) * side.skill // 100
            )
        for tick in range(TICKS):
            self.muster()
            self.command(tick, draw(key, tick, 0))
            self.shoot(draw(key, tick, 1))
            for unit in self.units:
                unit.health, unit.wounds = max(unit.health - unit.wounds, 0), 0
                unit.seen_by, unit.sighted_by = unit.sighted_by, set()
            self.march(draw(key, tick, 2))
            if not self.rules.by_cells:
                self.take_flags()
            elif tick == TICKS // 2 - 1:
                self.take_cells()
        self.night()

    def across(self, start, end):
        way = end - start
        if self.wrap and 2 * abs(way) > self.columns:
            way -= self.columns if way > 0 else -self.columns
        return way

    def beside(self, x, y, east, south):
        x = (x + east) % self.columns if self.wrap else min(max(x + east, 0), self.columns - 1)
        return x, min(max(y + south, 0), self.rows - 1)

    def apart(self, one, other):
        return max(abs(self.across(one.x, other.x)), abs(one.y - other.y))

    def supplied(self, side, x, y):
        if self.rules.by_cells:
            return allied(side, self.owners.get((self.block_rows[y], self.block_columns[x])))
        return self.post_at[y][x] >= 0 and allied(side, self.holders[self.post_at[y][x]])

    def nearest_held(self, side, x, y):
        held = [
            (self.times[post][y][x], post)
            for post, each in enumerate(self.holders)
            if allied(side, each)
        ]
        return min(held)[1] if held and min(held)[0] < FAR else None

    def muster(self):
        for squad in self.squads:
            living = [unit for unit in squad.units if unit.health]
            squad.strength = sum(1 + 99 * unit.health // unit.full_health for unit in living)
            if living:
                squad.x, squad.y = living[0].x, living[0].y
                squad.speed = max(min(unit.speed for unit in living) * squad.side.haste // 100, 1)
                squad.spread = max(self.apart(squad, unit) for unit in living)

    def time_to(self, squad, post):
        return self.times[post][squad.y][squad.x] * 100 // squad.speed

    def command(self, tick, key):
        if tick == 0:
            self.fronts = [
                min(
                    (
                        self.times[other][y][x]
                        for other, its in enumerate(self.holders)
                        if not allied(its, holder)
                    ),
                    default=FAR,
                )
                for holder, (x, y) in zip(self.holders, self.posts, strict=True)
            ]
            for squad in self.squads:
                squad.goal, squad.at_dawn = None, squad.strength
        count = len(self.sides)
        first, way = divmod(roll(key, len(self.squads), 2 * count), 2)
        for number, squad in sorted(
            enumerate(self.squads),
            key=lambda at: (at[1].side.number - first) * (2 * way - 1) % count,
        ):
            if not squad.strength or (tick and squad.order == "return"):
                continue
            if tick == 0 or (
                squad.order == "attack" and allied(squad.side, self.holders[squad.goal])
            ):
                self.choose(squad, tick, draw(key, number))
            home = self.nearest_held(squad.side, squad.x, squad.y)
            if squad.goal is None or self.turns_home(squad, home, tick):
                squad.order, squad.goal = "return", home

    def choose(self, squad, tick, key):
        day, left, side = TICKS * self.rules.tick, (TICKS - tick) * self.rules.tick, squad.side
        best, goal, others = (
            0,
            None,
            [each for each in self.squads if each.strength and each is not squad],
        )
        for post, holder in enumerate(self.holders):
            time, times = self.time_to(squad, post), self.times[post]
            is_late = time > left and not self.rules.by_cells
            nights = time // day * is_late
            if times[squad.y][squad.x] == FAR or (is_late and (tick or nights > 2)):
                continue
            friends = sum(
                each.strength for each in others if allied(each.side, side) and each.goal == post
            )
            enemies = sum(
                each.strength
                for each in others
                if not allied(each.side, side) and 2 * times[each.y][each.x] <= day
            )
            value, ours = 10_000 * self.priorities[post], squad.strength + friends
            if allied(side, holder):
                value = value * side.care // 100 * day // (day + 2 * self.fronts[post])
                value = value * (enemies + squad.strength // 4) // (enemies + ours)
            else:
                value = value * (side.greed if holder else 100) // 100 * ours // (ours + enemies)
                value = value * (squad.strength + enemies) // (ours + friends + enemies)
            value = value * day // (day + time) // (1 + 7 * nights) * (50 + roll(key, post, 101))
            if value > best:
                best, goal, squad.stays_out = value, post, nights > 0
        squad.goal = goal
        squad.order = "guard" if goal is not None and allied(side, self.holders[goal]) else "attack"

    def turns_home(self, squad, home, tick):
        if self.rules.by_cells and tick > TICKS // 2:
            return True
        if home in (None, squad.goal):
            return False
        if 100 * (squad.at_dawn - squad.strength) > squad.side.nerve * squad.at_dawn:
            return True
        left = (TICKS - tick) * self.rules.tick
        back, onward = self.time_to(squad, home), self.time_to(squad, squad.goal)
        if self.rules.by_cells or squad.stays_out or left > back + 3 * self.rules.tick:
            return False
        return onward > max(left, back) or (squad.under_fire and back <= left)

    def shoot(self, key):
        squads = [squad for squad in self.squads if squad.strength]
        for squad in self.squads:
            squad.under_fire = False
        for squad in squads:
            reach = squad.spread + self.rules.longest_range
            near = [
                each
                for each in squads
                if not allied(each.side, squad.side)
                and self.apart(squad, each) <= reach + each.spread
            ]
            for unit in squad.units:
                is_busy = not unit.dug_in and (
                    squad.order == "return" or self.cover[unit.y][unit.x] < 0
                )
                last, unit.target = unit.target, None
                if near and unit.health and not is_busy:
                    self.fire(unit, last, near, draw(key, unit.number))

    def fire(self, unit, target, near, key):
        glance = 0
        while not (target and self.can_hit(unit, target)):
            if (glance := glance + 1) > 4:
                return
            units = near[roll(key, 2 * glance, len(near))].units
            target = units[roll(key, 2 * glance + 1, len(units))]
        above = min(
            max(self.heights[unit.y][unit.x] - self.heights[target.y][target.x], -1000), 1000
        )
        damage = (
            unit.damage * roll(key, 0, 2 * unit.side.skill + 1) * (75 if target.dug_in else 100)
        )
        damage *= 100 + self.rules.height_bonus * above // 1000
        damage *= 100 - self.rules.cover * self.cover[target.y][target.x] // 100
        unit.target, target.wounds, target.squad.under_fire = (
            target,
            target.wounds + damage // 100**4,
            True,
        )

    def can_hit(self, unit, target):
        east, south = self.across(unit.x, target.x), target.y - unit.y
        if not target.health or east * east + south * south > unit.squared_range:
            return False
        eye = self.heights[unit.y][unit.x] + self.rules.eye
        rise, count = (
            self.heights[target.y][target.x] + self.rules.target - eye,
            min(max(abs(east), abs(south)), 32),
        )
        for at in range(1, count):
            parts = (
                (2 * abs(way) * at + count) // (2 * count) * (1 if way > 0 else -1)
                for way in (east, south)
            )
            x, y = self.beside(unit.x, unit.y, *parts)
            if (self.tops[y][x] - eye) * count > rise * at:
                others = (self.sides[each] for each in target.seen_by - {unit.side.number})
                return any(allied(unit.side, each) for each in others)
        target.sighted_by.add(unit.side.number)
        return True

    def arrived(self, squad, x, y):
        if squad.order == "return":
            return squad.goal is None or self.supplied(squad.side, x, y)
        return self.post_at[y][x] == squad.goal

    def march(self, key):
        for squad in self.squads:
            living = [unit for unit in squad.units if unit.health]
            times = self.times[squad.goal or 0]
            rear = max((times[unit.y][unit.x] for unit in living if not unit.target), default=0)
            for unit in living:
                unit.dug_in = self.arrived(squad, unit.x, unit.y)
                if unit.target:
                    continue
                if unit.dug_in:
                    self.settle(unit, draw(key, unit.number))
                elif squad.order == "return" or times[unit.y][unit.x] + 2 * self.rules.tick >= rear:
                    self.advance(unit, times, draw(key, unit.number))

    def settle(self, unit, key):
        x, y = self.beside(unit.x, unit.y, *WAYS[roll(key, 0, 4)])
        old, new = (
            self.heights[j][i] + 5 * self.cover[j][i] for i, j in ((unit.x, unit.y), (x, y))
        )
        if (
            0 < self.costs[y][x] <= 2 * self.rules.tick
            and new - old > -60
            and self.arrived(unit.squad, x, y)
        ):
            unit.x, unit.y = x, y
        unit.spare = 0

    def advance(self, unit, times, key):
        unit.spare += max(self.rules.tick * unit.speed * unit.side.haste // 10_000, 1)
        steps, costs = 0, self.costs
        while unit.spare > 0:
            bits, pace, options = draw(key, steps), costs[unit.y][unit.x], []
            for way, (east, south) in enumerate(WAYS):
                x, y = self.beside(unit.x, unit.y, east, south)
                if times[y][x] < times[unit.y][unit.x] and (
                    way < 4 or costs[unit.y][x] or costs[y][unit.x]
                ):
                    cost = (pace + costs[y][x]) * (128 if way < 4 else 181) // 256
                    options.append(
                        (64 * (times[y][x] + cost) + pace * (bits >> 4 * way & 15), way, x, y, cost)
                    )
            if not options or self.arrived(unit.squad, unit.x, unit.y):
                unit.spare = 0
                return
            *_, unit.x, unit.y, cost = min(options)
            unit.spare, steps = unit.spare - cost, steps + 1

    def captured(self, holders, presence):
        """From pairs of a place and a side, those with one team only, and not the holder's."""
        sides = {}
        for place, side in presence:
            sides.setdefault(place, set()).add(side.number)
        return {
            place: self.sides[min(there)]
            for place, there in sides.items()
            if len({self.teams[each] for each in there}) == 1
            and not allied(self.sides[min(there)], holders.get(place))
        }

    def take_flags(self):
        presence = ((self.post_at[unit.y][unit.x], unit.side) for unit in self.living)
        for post, side in self.captured(dict(enumerate(self.holders)), presence).items():
            if post >= 0:
                self.holders[post] = side

    def take_cells(self):
        period = self.blocks[1] if self.wrap else FAR
        presence = (
            (
                (self.block_rows[unit.y] + south, (self.block_columns[unit.x] + east) % period),
                unit.side,
            )
            for unit in self.living
            for east, south in ((0, 0), *WAYS)
        )
        self.owners |= self.captured(self.owners, presence)
        self.holders = [
            self.owners.get((self.block_rows[y], self.block_columns[x])) for x, y in self.posts
        ]

    def night(self):
        for unit in self.living:
            share = (
                self.rules.healing
                if self.supplied(unit.side, unit.x, unit.y)
                else -self.rules.withering
            )
            change = unit.full_health * abs(share) // 100 * (1 if share > 0 else -1)
            unit.health = min(max(unit.health + change, 0), unit.full_health)
        for holder, worth in zip(self.holders, self.worth, strict=True):
            if holder:
                holder.score += worth
        self.muster()
        for side in self.sides:
            if (base := self.nearest_held(side, *self.posts[self.starts[side.number]])) is None:
                continue
            gaps = []
            for turn, squad in enumerate(each for each in self.squads if each.side is side):
                x, y = (squad.x, squad.y) if squad.strength else self.posts[base]
                dead = [unit for unit in squad.units if not unit.health] * self.supplied(side, x, y)
                gaps += [(place, turn, unit, x, y) for place, unit in enumerate(dead)]
            for *_, unit, x, y in sorted(gaps, key=lambda gap: gap[:2])[
                : self.rules.reinforcements
            ]:
                self.enlist(unit, x, y)
        for unit in self.units:
            unit.target, unit.spare, unit.seen_by = None, 0, set()
