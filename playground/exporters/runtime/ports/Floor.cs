using System;
using System.Collections.Generic;

namespace MapPlayground
{
    /// <summary>Every tile from Floor up can be walked on.</summary>
    public enum Tile : byte
    {
        Rock, Wall, Obstacle, Floor, Corridor, Door, LockedDoor, SecretDoor, StairsDown,
    }

    public enum RoomRole { Any, Start, Boss, Treasure, Shop, Secret }

    public enum RoomShape { Rectangle, L, Cross, Round, Pillared, Cave, Template }

    public enum ThingRole { Enemy, Loot, Mark, Key }

    /// <summary>A cell or a tile. X runs east and Y south.</summary>
    public struct Point : IEquatable<Point>
    {
        public readonly int X, Y;

        public Point(int x, int y)
        {
            X = x;
            Y = y;
        }

        /// <summary>Axis 0 is X, and 1 is Y.</summary>
        public int this[int axis] => axis == 0 ? X : Y;

        public static Point operator +(Point a, Point b) => new Point(a.X + b.X, a.Y + b.Y);

        public static Point operator -(Point a, Point b) => new Point(a.X - b.X, a.Y - b.Y);

        public bool Equals(Point other) => X == other.X && Y == other.Y;

        public override bool Equals(object other) => other is Point && Equals((Point)other);

        public override int GetHashCode() => unchecked(X * 65599 + Y);
    }

    /// <summary>The sides of a room, as indices.</summary>
    public static class Side
    {
        public const int North = 0, East = 1, South = 2, West = 3;

        static readonly Point[] Steps =
        {
            new Point(0, -1), new Point(1, 0), new Point(0, 1), new Point(-1, 0),
        };

        public static Point Step(int side) => Steps[side];

        public static int Opposite(int side) => side ^ 2;

        /// <summary>The axis that runs along a side's wall.</summary>
        internal static int Across(int side) => side & 1;

        /// <summary>A tile, from where it lies on the way to a side and across that.</summary>
        internal static Point Place(int side, int along, int lane) =>
            Across(side) == 0 ? new Point(lane, along) : new Point(along, lane);
    }

    public sealed class Room
    {
        /// <summary>Its place among the floor's rooms.</summary>
        public int Number;

        /// <summary>On the grid of rooms, where the start is (0, 0).</summary>
        public Point Cell;

        /// <summary>The room through the door on each side, or null.</summary>
        public readonly Room[] Neighbours = new Room[4];

        /// <summary>Doors passed on the shortest way from the start.</summary>
        public int Distance;

        public RoomRole Role;
        public RoomShape Shape;

        /// <summary>Null unless its shape is Template.</summary>
        public Template Template;

        /// <summary>A walkable tile in its middle.</summary>
        public Point Centre;

        internal uint Key;
        internal Stamp Stamp;
        internal int Back, Zone;
        internal Room Parent;

        // The first of the cells that it takes, and how many it takes each way.
        internal Point Corner, Cells;

        // For each side: the tile of its own door, its last row or column, its door's first lane,
        // and how many more a wide door takes.
        internal readonly Tile[] Doors = { Tile.Door, Tile.Door, Tile.Door, Tile.Door };
        internal readonly int[] Edges = new int[4], Lanes = new int[4], ExtraLanes = new int[4];

        public int DoorCount
        {
            get
            {
                int count = 0;
                foreach (Room other in Neighbours) count += other == null ? 0 : 1;
                return count;
            }
        }

        internal bool IsCave => Shape == RoomShape.Cave;

        internal bool IsGreat => Cells.X * Cells.Y > 1;

        /// <summary>A number from 0 to count - 1. Some lots have one for each side or axis.</summary>
        internal int Roll(Lot lot, int count, int which = 0) => Rng.Below(Key, (int)lot + which, count);

        internal int MiddleLane(int side) => Lanes[side] + ExtraLanes[side] / 2;

        /// <summary>The first and last lanes of a side's wall.</summary>
        internal int FirstLane(int side) => Edges[Side.Across(side) == 0 ? Side.West : Side.North];

        internal int LastLane(int side) => Edges[Side.Across(side) == 0 ? Side.East : Side.South];
    }

    /// <summary>What a room's key is drawn for.</summary>
    enum Lot
    {
        Reach = 0, Lane = 4, Width = 8, Tunnel = 12, Size = 16, Place = 18, Cave = 20, Great = 21,
        Spread = 22, Corner = 23, Shape = 24, Notch = 25, Templated = 26, Template = 27, Turn = 28,
    }

    /// <summary>A door on the way to the boss, which there is no way round.</summary>
    public sealed class Lock
    {
        /// <summary>The locked door is in the wall of the room before.</summary>
        public Room Before, Behind, KeyRoom;
    }

    /// <summary>Something that stands on a tile. A key is named for its lock, from "1".</summary>
    public sealed class Thing
    {
        public ThingRole Role;
        public string Name;
        public Point Place;
        public Room Room;
    }

    /// <summary>One floor: its graph of rooms, and its plan of tiles.</summary>
    public sealed class Floor
    {
        /// <summary>Tiles across a cell.</summary>
        public const int Pitch = 15;

        public const int Nobody = -1;

        public FloorRules Rules;
        public uint Seed;

        /// <summary>0 at the top.</summary>
        public int Depth;

        /// <summary>In the order built.</summary>
        public readonly List<Room> Rooms = new List<Room>();

        /// <summary>In the order met.</summary>
        public readonly List<Lock> Locks = new List<Lock>();

        public readonly List<Thing> Things = new List<Thing>();
        public Room Boss;

        public int Width, Height;

        /// <summary>Row by row.</summary>
        public Tile[] Tiles;

        /// <summary>The number of the room that each tile belongs to, or Nobody.</summary>
        public int[] Owners;

        /// <summary>The cell in which the first tile lies.</summary>
        public Point Origin;

        public Room Start => Rooms[0];

        public Tile this[int x, int y] => Tiles[y * Width + x];

        public Tile this[Point place] => Tiles[IndexOf(place)];

        public int IndexOf(Point place) => place.Y * Width + place.X;

        /// <summary>The first tile of a cell.</summary>
        public Point FirstTile(Point cell) =>
            new Point((cell.X - Origin.X) * Pitch, (cell.Y - Origin.Y) * Pitch);

        internal void Dig(Room room, Point place, Tile tile)
        {
            Tiles[IndexOf(place)] = tile;
            Owners[IndexOf(place)] = room.Number;
        }

        internal void Add(ThingRole role, string name, Point place) =>
            Things.Add(new Thing { Role = role, Name = name, Place = place, Room = Rooms[Owners[IndexOf(place)]] });
    }
}
