using System;
using System.Collections.Generic;
using System.Linq;

namespace MapPlayground
{
    /// <summary>What each room will be: its template or shape, and the cells that it takes.</summary>
    sealed class Choosing
    {
        const int WidestInACell = 11, StrayPercent = 12;

        readonly Floor floor;
        readonly FloorRules rules;
        readonly HashSet<Point> taken = new HashSet<Point>();

        // The corners of the box round all cells in use.
        Point least, most;

        public Choosing(Floor floor)
        {
            this.floor = floor;
            rules = floor.Rules;
        }

        /// <summary>The boss has the first pick of the free cells, and then the other rooms with a role.</summary>
        public void ChooseRooms()
        {
            foreach (Room room in floor.Rooms)
            {
                room.Key = Rng.Draw(Rng.Draw(floor.Seed, Stream.Plan), room.Number);
                Take(room.Cell);
            }
            foreach (Room room in floor.Rooms.OrderBy(each => each != floor.Boss).ThenBy(each => each.Role == RoomRole.Any))
            {
                if (room.Role != RoomRole.Any) PickTemplate(room, room.Role);
                if (room.Stamp == null && room.Roll(Lot.Templated, 100) < rules.TemplateShare)
                    PickTemplate(room, RoomRole.Any);
                room.Shape = room.Stamp == null ? ShapeOf(room) : RoomShape.Template;
                room.Cells = room.Stamp == null ? Spread(room) : CellsFor(room.Stamp);
                room.Corner = CornerFor(room, room.Cells).Value;
                foreach (Point cell in Block(room.Corner, room.Cells)) Take(cell);
            }
            floor.Origin = least;
            Point size = floor.FirstTile(most + new Point(1, 1));
            floor.Width = size.X;
            floor.Height = size.Y;
            floor.Tiles = new Tile[size.X * size.Y];
            floor.Owners = new int[size.X * size.Y];
            for (int index = 0; index < floor.Owners.Length; index++) floor.Owners[index] = Floor.Nobody;
        }

        void Take(Point cell)
        {
            taken.Add(cell);
            least = new Point(Math.Min(least.X, cell.X), Math.Min(least.Y, cell.Y));
            most = new Point(Math.Max(most.X, cell.X), Math.Max(most.Y, cell.Y));
        }

        /// <summary>By weight among those that fit. Each takes the place of the last with its share.</summary>
        void PickTemplate(Room room, RoomRole role)
        {
            uint key = Rng.Draw(room.Key, (int)Lot.Template);
            for (int number = 0, total = 0; number < rules.Templates.Length; number++)
            {
                Template template = rules.Templates[number];
                int weight = template.WeightAt(floor.Depth);
                Stamp stamp = template.Role == role && weight > 0 ? FirstThatFits(room, template.Stamps) : null;
                if (stamp == null) continue;
                total += weight;
                if (Rng.Below(key, number, total) >= weight) continue;
                room.Template = template;
                room.Stamp = stamp;
            }
        }

        Stamp FirstThatFits(Room room, Stamp[] stamps)
        {
            int first = room.Roll(Lot.Turn, stamps.Length);
            return stamps.Skip(first).Concat(stamps.Take(first)).FirstOrDefault(stamp =>
                Enumerable.Range(0, 4).All(side => room.Neighbours[side] == null || stamp.Lanes[side].Length > 0)
                && CornerFor(room, CellsFor(stamp)) != null);
        }

        /// <summary>A room over several cells keeps a tile farther from their edge, so it needs more.</summary>
        static Point CellsFor(Stamp stamp)
        {
            Point size = stamp.Size;
            int widest = Math.Max(size.X, size.Y) > WidestInACell ? WidestInACell - 2 : WidestInACell;
            return new Point(size.X > widest ? 2 : 1, size.Y > widest ? 2 : 1);
        }

        RoomShape ShapeOf(Room room)
        {
            if (rules.Style == Style.Rooms) return RoomShape.Rectangle;
            bool isCave = rules.Style == Style.Caves;
            if (rules.Style == Style.Mixed)
            {
                // The caves are the nearer or the farther half of the floor, and a few strays.
                bool isFar = 2 * room.Distance > floor.Boss.Distance;
                bool isStray = room.Role == RoomRole.Any && room.Roll(Lot.Cave, 100) < StrayPercent;
                isCave = isFar ^ isStray ^ (floor.Start.Roll(Lot.Cave, 3) == 0);
            }
            return isCave ? RoomShape.Cave : (RoomShape)room.Roll(Lot.Shape, (int)RoomShape.Cave);
        }

        /// <summary>Four cells or else two, for a great hall that has the space.</summary>
        Point Spread(Room room)
        {
            bool isBoss = room == floor.Boss, isSmall = room.Role == RoomRole.Shop || room.Role == RoomRole.Secret;
            if (rules.Style != Style.Rooms && !isSmall && (isBoss ? 0 : room.Roll(Lot.Great, 100)) < rules.GreatHalls)
            {
                int lot = room.Roll(Lot.Spread, 6), one = 1 + lot % 2, other = 2 - lot % 2;
                Point[] blocks = { new Point(2, 2), new Point(one, other), new Point(other, one) };
                foreach (Point cells in blocks.Skip(isBoss || lot < 2 ? 0 : 1))
                    if (CornerFor(room, cells) != null) return cells;
            }
            return new Point(1, 1);
        }

        /// <summary>The first cell of a free block that holds the room's own, within the grid's bounds.</summary>
        Point? CornerFor(Room room, Point cells)
        {
            int first = room.Roll(Lot.Corner, 4);
            for (int turn = first; turn < first + 4; turn++)
            {
                Point corner = room.Cell - new Point(turn % cells.X, turn / 2 % cells.Y);
                int columns = Math.Max(most.X + 1, corner.X + cells.X) - Math.Min(least.X, corner.X);
                int rows = Math.Max(most.Y + 1, corner.Y + cells.Y) - Math.Min(least.Y, corner.Y);
                bool isWithin = !rules.Bounded || (columns <= rules.Columns && rows <= rules.Rows);
                if (isWithin && Block(corner, cells).Count(taken.Contains) == 1) return corner;
            }
            return null;
        }

        static IEnumerable<Point> Block(Point corner, Point cells)
        {
            for (int y = 0; y < cells.Y; y++)
                for (int x = 0; x < cells.X; x++)
                    yield return corner + new Point(x, y);
        }
    }
}
