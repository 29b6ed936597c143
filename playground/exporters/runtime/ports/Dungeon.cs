using System;
using System.Linq;

namespace MapPlayground
{
    /// <summary>Makes the floors that the playground shows, tile for tile, for any seed.</summary>
    public static class Dungeon
    {
        const uint SeedStep = 0x632BE5AB;

        /// <summary>A floor of the dungeon under one of a map's entrances. Both count from 0.</summary>
        public static Floor Generate(DungeonRules rules, uint seed, int entrance = 0, int depth = 0)
        {
            if (entrance < 0) throw new ArgumentOutOfRangeException(nameof(entrance));
            if (depth < 0 || depth >= rules.Floors)
                throw new ArgumentOutOfRangeException(nameof(depth), $"The depths are 0 to {rules.Floors - 1}.");

            FloorRules stage = rules.Stages.Last(each => each.FromFloor <= depth + 1);
            seed = unchecked(seed + stage.SeedOffset * SeedStep);
            entrance -= entrance % rules.Copies;
            if (entrance > 0) seed = Rng.Draw(Rng.Draw(seed, Stream.Dungeons), entrance);
            if (depth > 0) seed = Rng.Draw(Rng.Draw(seed, Stream.Floors), depth);

            var floor = new Floor { Rules = stage, Seed = seed, Depth = depth };
            new Layout(floor).Build();
            Roles.Assign(floor);
            new Choosing(floor).ChooseRooms();
            Building.BuildRooms(floor);
            Passages.Dig(floor);
            new Caves(floor).Hollow();
            new Furnishing(floor, rules.Floors).Furnish();
            return floor;
        }
    }
}
