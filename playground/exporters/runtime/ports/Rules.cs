using System.Collections.Generic;

namespace MapPlayground
{
    public enum Style { Rooms, Halls, Caves, Mixed }

    /// <summary>The recipe's dungeon section. TunedRules.cs holds the values that you chose.</summary>
    public sealed class DungeonRules
    {
        public int Floors;

        /// <summary>2 on a symmetric map, where entrances come in pairs that share a dungeon.</summary>
        public int Copies;

        /// <summary>From the top down. Each holds until the next begins.</summary>
        public FloorRules[] Stages;
    }

    /// <summary>Chances are percentages. Floors are numbered as in the recipe: the top is 1.</summary>
    public sealed class FloorRules
    {
        public int FromFloor;
        public Style Style;
        public int Rooms, ExtraRooms, Branching, Loops, GreatHalls;
        public bool Bounded, BossInDeadEnd;
        public int Columns, Rows;
        public int Locks, Treasure, Shops, Secrets;
        public int Obstacles, Enemies, Loot, TemplateShare;
        public uint SeedOffset;
        public Template[] Templates;
        public Spawn[] Spawns;
    }

    /// <summary>A row of a table that is drawn by lot, on some floors.</summary>
    public abstract class Weighted
    {
        public string Name;
        public int Weight, FromFloor, ToFloor;

        internal int WeightAt(int depth) => FromFloor <= depth + 1 && depth + 1 <= ToFloor ? Weight : 0;
    }

    /// <summary>A kind of enemy or loot.</summary>
    public sealed class Spawn : Weighted
    {
        public ThingRole Role;
    }

    /// <summary>A room of your own.</summary>
    public sealed class Template : Weighted
    {
        public RoomRole Role;
        public bool Populated;
        public Dictionary<char, string> Marks;
        public Stamp[] Stamps;
    }

    /// <summary>A template in one orientation: the inside of its walls.</summary>
    public sealed class Stamp
    {
        /// <summary># is a wall and * an obstacle. All else is floor.</summary>
        public string[] Rows;

        /// <summary>For each side, the first column or row of each place for a door, and its width.</summary>
        public int[][] Lanes, Widths;

        public Point Centre;

        public Point Size => new Point(Rows[0].Length, Rows.Length);
    }
}
