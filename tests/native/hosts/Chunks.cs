// Does the jobs of test_same_bytes.py.

using System.Globalization;
using System.IO;
using System.Linq;
using MapPlayground;

static class Chunks
{
    static int count;

    static void Main()
    {
        foreach (string[] words in File.ReadLines("jobs.txt").Select(line => line.Split(' ')))
        {
            double[] numbers = words.Skip(1).Select(each => double.Parse(each, CultureInfo.InvariantCulture)).ToArray();
            using (var land = new Land(File.ReadAllBytes(words[0]), (uint)numbers[0]))
            {
                using (BinaryWriter file = Next()) file.Write(land.HeightAt(numbers[1], numbers[2]));
                for (int at = 3; at < numbers.Length; at += 3)
                    using (BinaryWriter file = Next())
                        Write(file, land.Chunk((int)numbers[at], (int)numbers[at + 1], (int)numbers[at + 2]));
            }
        }
    }

    static BinaryWriter Next() { return new BinaryWriter(File.Create("out/" + count++)); }

    static void Floats(BinaryWriter file, params float[] values) { foreach (float each in values) file.Write(each); }

    static void Write(BinaryWriter file, LandChunk chunk)
    {
        foreach (double each in new[] { chunk.Left, chunk.Top, chunk.Spacing }) file.Write(each);
        Floats(file, chunk.Heights);
        Floats(file, chunk.Water);
        file.Write(chunk.Splat);
        file.Write(chunk.Colours);
        foreach (sbyte each in chunk.Biomes) file.Write(each);
        foreach (LandObject each in chunk.Objects)
        {
            Floats(file, each.X, each.Y, each.Z, each.Width, each.Height, each.Turn);
            file.Write(each.Kind);
        }
        foreach (LandEntrance each in chunk.Entrances)
        {
            Floats(file, each.X, each.Y, each.Z);
            file.Write(each.Seed);
        }
        foreach (RiverPoint end in chunk.Rivers.SelectMany(each => new[] { each.Upstream, each.Downstream }))
            Floats(file, end.X, end.Y, end.Z, end.HalfWidth);
    }
}
