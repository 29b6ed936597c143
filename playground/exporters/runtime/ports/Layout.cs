using System;
using System.Collections.Generic;

namespace MapPlayground
{
    /// <summary>Places a floor's rooms by a random walk, joins them, and finds the boss.</summary>
    sealed class Layout
    {
        const int RecentRooms = 32, SproutTries = 16;

        readonly Floor floor;
        readonly FloorRules rules;
        readonly List<Room> rooms;
        readonly Dictionary<Point, Room> grid = new Dictionary<Point, Room>();

        public Layout(Floor floor)
        {
            this.floor = floor;
            rules = floor.Rules;
            rooms = floor.Rooms;
        }

        Room Last => rooms[rooms.Count - 1];

        public void Build()
        {
            int count = rules.Rooms + Rng.Below(floor.Seed, (int)Stream.Count, rules.ExtraRooms + 1);
            if (rules.Locks >= count || (rules.Bounded && count > rules.Columns * rules.Rows))
                throw new ArgumentException("No floor has room for these rules. Try them in the playground.");

            LaySpine();
            Grow(count);
            if (count - 1 - floor.Boss.Distance < rules.Secrets)
            {
                // Too few rooms lie off the way to the boss. From the nucleus enough always do.
                rooms.Clear();
                grid.Clear();
                LayNucleus();
                Grow(count);
            }
            Point start = floor.Start.Cell;
            foreach (Room room in rooms) room.Cell -= start;
        }

        bool IsInside(Point cell) =>
            !rules.Bounded || (0 <= cell.X && cell.X < rules.Columns && 0 <= cell.Y && cell.Y < rules.Rows);

        bool IsFree(Point cell) => IsInside(cell) && !grid.ContainsKey(cell);

        /// <summary>The heading is the side of the step that led there.</summary>
        Room Add(Point cell, int heading)
        {
            rooms.Add(grid[cell] = new Room { Number = rooms.Count, Cell = cell, Back = Side.Opposite(heading) });
            return Last;
        }

        /// <summary>The start, and a room for each lock in a line that never doubles back.</summary>
        void LaySpine()
        {
            uint key = Rng.Draw(floor.Seed, Stream.Spine);
            int onward = rules.Locks > 0 && Rng.Below(key, 0, 2) == 1 ? Side.West : Side.East;
            Point start = rules.Bounded ? new Point(rules.Columns / 2, rules.Rows / 2) : new Point();
            if (rules.Bounded && Space(ColumnsLeft(start, onward), start.Y) < rules.Locks)
                start = new Point(onward == Side.East ? 0 : rules.Columns - 1, 0);
            Add(start, onward);

            int[] sides = { Side.North, Side.South, onward };
            for (int laid = 0; laid < rules.Locks; laid++)
            {
                int turn = Rng.Below(key, laid + 1, 3);
                while (sides[turn] == Last.Back || Capacity(sides[turn], onward) < rules.Locks - laid)
                    turn = (turn + 1) % 3;
                Add(Last.Cell + Side.Step(sides[turn]), sides[turn]);
            }
        }

        int ColumnsLeft(Point cell, int onward) => onward == Side.East ? rules.Columns - 1 - cell.X : cell.X;

        /// <summary>The most cells that the spine can still take, having entered a column at this row.</summary>
        int Space(int columnsLeft, int y) => Math.Max(y, rules.Rows - 1 - y) + columnsLeft * rules.Rows;

        /// <summary>The most cells that the spine can still take, if it steps to this side.</summary>
        int Capacity(int side, int onward)
        {
            if (!rules.Bounded) return int.MaxValue;
            int left = ColumnsLeft(Last.Cell, onward), y = Last.Cell.Y;
            if (side == onward) return left == 0 ? 0 : 1 + Space(left - 1, y);
            int toEdge = side == Side.North ? y : rules.Rows - 1 - y;
            return toEdge == 0 ? 0 : toEdge + left * rules.Rows;
        }

        /// <summary>A spine that winds from the middle, then rooms breadth first until enough are spare.</summary>
        void LayNucleus()
        {
            int columns = rules.Columns, rows = rules.Rows, locks = rules.Locks, heading = Side.East;
            int x = Math.Max(0, Math.Min((columns - 1) / 2, columns - 1 + rows / 2 - locks));
            int y = Math.Max(0, Math.Min((rows - 1) / 2, columns + rows - 2 - x - locks));
            Add(new Point(x, y), heading);
            for (int laid = 0; laid < locks; laid++)
            {
                Point from = Last.Cell;
                int side = heading;
                if (IsInside(from + new Point(0, locks - laid)) || !IsInside(from + Side.Step(heading)))
                {
                    side = Side.South;
                    heading = Side.Opposite(heading);
                }
                Add(from + Side.Step(side), side).Distance = laid + 1;
            }

            var queue = new Queue<Room>(new[] { floor.Start });
            for (int deepest = locks; queue.Count > 0;)
            {
                Room room = queue.Dequeue();
                if (room.Number < locks) queue.Enqueue(rooms[room.Number + 1]);
                for (int side = 0; side < 4; side++)
                {
                    if (rooms.Count - 1 - deepest >= rules.Secrets) return;
                    if (!IsFree(room.Cell + Side.Step(side))) continue;
                    Add(room.Cell + Side.Step(side), side).Distance = room.Distance + 1;
                    deepest = Math.Max(deepest, Last.Distance);
                    queue.Enqueue(Last);
                }
            }
        }

        void Grow(int count)
        {
            uint walk = Rng.Draw(floor.Seed, Stream.Walk), sprouts = Rng.Draw(floor.Seed, Stream.Sprouts);
            for (int steps = 0; rooms.Count < count;)
            {
                uint key = Rng.Draw(sprouts, rooms.Count);
                if (Rng.Chance(key, 0, rules.Branching) && Sprout(key)) continue;
                Point cursor = Last.Cell;
                int side;
                do
                {
                    side = (int)(Rng.Draw(walk, steps++) >> 30);
                    if (IsInside(cursor + Side.Step(side))) cursor += Side.Step(side);
                } while (grid.ContainsKey(cursor));
                Add(cursor, side);
            }
            Join(rules.Loops);
            // The spine is long enough for the locks, unless loops cut it short.
            if (floor.Boss.Distance < rules.Locks) Join(0);
        }

        /// <summary>Tries to add a dead end: a room beside a recent one that touches no other.</summary>
        bool Sprout(uint key)
        {
            for (int attempt = 1; attempt <= SproutTries; attempt++)
            {
                uint bits = Rng.Draw(key, attempt);
                int side = (int)(bits & 3), ago = (int)(bits >> 2) % Math.Min(rooms.Count, RecentRooms);
                Point cell = rooms[rooms.Count - 1 - ago].Cell + Side.Step(side);
                int touching = 0;
                for (int other = 0; other < 4; other++)
                    if (grid.ContainsKey(cell + Side.Step(other))) touching++;
                if (!IsFree(cell) || touching != 1) continue;
                Add(cell, side);
                return true;
            }
            return false;
        }

        /// <summary>The way that each room was entered is a door; any other shared wall, by chance.</summary>
        void Join(int loops)
        {
            uint key = Rng.Draw(floor.Seed, Stream.Loops);
            foreach (Room room in rooms)
            {
                room.Distance = -1;
                for (int side = 0; side < 4; side++)
                {
                    Room other;
                    if (!grid.TryGetValue(room.Cell + Side.Step(side), out other) || other.Number > room.Number)
                        continue;
                    bool isDoor = side == room.Back || Rng.Chance(key, 4 * room.Number + side, loops);
                    room.Neighbours[side] = isDoor ? other : null;
                    other.Neighbours[Side.Opposite(side)] = isDoor ? room : null;
                }
            }
            Measure();
        }

        /// <summary>The boss has the first of the farthest rooms that has the fewest doors.</summary>
        void Measure()
        {
            floor.Start.Distance = 0;
            for (var queue = new Queue<Room>(new[] { floor.Start }); queue.Count > 0;)
            {
                Room room = queue.Dequeue();
                foreach (Room other in room.Neighbours)
                {
                    if (other == null || other.Distance >= 0) continue;
                    other.Distance = room.Distance + 1;
                    queue.Enqueue(other);
                }
            }
            Room boss = floor.Start;
            foreach (Room room in rooms)
            {
                room.Parent = Array.Find(room.Neighbours, other => other?.Distance < room.Distance);
                if (room.Distance > boss.Distance || (room.Distance == boss.Distance && room.DoorCount < boss.DoorCount))
                    boss = room;
            }
            floor.Boss = boss;
        }
    }
}
