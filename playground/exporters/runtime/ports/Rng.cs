namespace MapPlayground
{
    /// <summary>Each use of a seed has its own stream, so that no two see the same numbers.</summary>
    enum Stream
    {
        Walk = 5, Dungeons = 8, Count = 15, Spine = 16, Sprouts = 17, Loops = 18,
        Specials = 19, Floors = 20, Plan = 21, Caves = 32, Spots = 33,
    }

    /// <summary>
    /// Random numbers as a pure function of a key and an index (the lowbias32 hash). Nothing holds
    /// state, so floors can be made in any order and on any thread.
    /// </summary>
    static class Rng
    {
        /// <summary>32 random bits, which also serve as the key of further draws.</summary>
        public static uint Draw(uint key, int index)
        {
            unchecked
            {
                uint bits = key ^ ((uint)(index + 1) * 0x9E3779B9);
                bits = (bits ^ (bits >> 16)) * 0x7FEB352D;
                bits = (bits ^ (bits >> 15)) * 0x846CA68B;
                return bits ^ (bits >> 16);
            }
        }

        public static uint Draw(uint key, Stream stream) => Draw(key, (int)stream);

        /// <summary>A number from 0 to count - 1.</summary>
        public static int Below(uint key, int index, int count) => (int)(Draw(key, index) % count);

        public static bool Chance(uint key, int index, int percent) => Below(key, index, 100) < percent;
    }
}
