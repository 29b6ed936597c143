// What an export's files mean, as plain numbers. Nothing here needs Unity.

using System;
using System.Linq;

namespace MapPlayground
{
    // These have the names that manifest.json, objects.json and scenery.json use.
    [Serializable]
    public class Manifest
    {
        // It rises when these scripts and an export no longer suit each other.
        public const int Builder = 2;

        public int builder;
        public string[] layers, textures;
        public float[] texture_sizes;
        public int[] hdrp_layers;
        public string navigation, blockers;
        public float cell_width;
        public Chunk[] chunks;
        public Scenery[] scenery;
        public Model[] models;
    }

    [Serializable]
    public class Chunk
    {
        public string file, suffix;
        public float[] position, terrain_size;
    }

    [Serializable]
    public class Scenery
    {
        public string name, file;
        public bool solid;
    }

    [Serializable]
    public class Model
    {
        // With no mesh of what is solid, it has a trunk of this girth, or nothing.
        public string name, file, solid;
        public bool on_terrain;
        public float girth;
    }

    [Serializable]
    public class Thing
    {
        public string kind, variant, model;
        public float x, y, z, rotation, width, depth, height, up_x, up_y, up_z, sink;

        // From upright_sinks.json: how far it must sink if it cannot tilt.
        [NonSerialized]
        public float uprightSink;
    }

    [Serializable]
    public class Numbers
    {
        public float[] items;
    }

    [Serializable]
    public class Things
    {
        public Thing[] items;
    }

    public static class Bundle
    {
        // Indexed [north, east], from 0 to 1 of the terrain's height.
        public static float[,] Heights(byte[] raw)
        {
            int side = (int)Math.Round(Math.Sqrt(raw.Length / 2));
            var heights = new float[side, side];
            for (int at = 0; at < side * side; at++)
                heights[at / side, at % side] = (raw[2 * at] | raw[2 * at + 1] << 8) / 65536f;
            return heights;
        }

        // Each layer's level at each pixel, with the roads laid over the rest as a last layer.
        // Pictures are RGBA with the southern row first, as Unity holds them.
        public static byte[][] Levels(byte[][] splats, byte[] roads, int layers)
        {
            var levels = new byte[layers + 1][];
            for (int layer = 0; layer <= layers; layer++)
            {
                levels[layer] = new byte[roads.Length / 4];
                for (int at = 0; at < levels[layer].Length; at++)
                {
                    int road = roads[4 * at];
                    levels[layer][at] = (byte)(
                        layer == layers ? road : splats[layer / 4][4 * at + layer % 4] * (255 - road) / 255);
                }
            }
            return levels;
        }

        // Gives each layer's ground to the layer that is listed for it.
        public static void Merge(byte[][] levels, int[] drawnAs)
        {
            for (int layer = 0; layer < levels.Length; layer++)
            {
                if (drawnAs[layer] == layer) continue;
                for (int at = 0; at < levels[layer].Length; at++) levels[drawnAs[layer]][at] += levels[layer][at];
                Array.Clear(levels[layer], 0, levels[layer].Length);
            }
        }

        // Every four layers cost a pass to draw, so a terrain gets only those that it shows.
        public static int[] Shown(byte[][] levels)
        {
            return Enumerable.Range(0, levels.Length)
                .Where(layer => Array.Exists(levels[layer], level => level > 0))
                .ToArray();
        }

        // Indexed [north, east, layer]. Each pixel's weights sum to 1.
        public static float[,,] Weights(byte[][] levels, int[] shown, int side)
        {
            var weights = new float[side, side, shown.Length];
            for (int at = 0; at < side * side; at++)
            {
                float total = 0;
                foreach (int layer in shown) total += levels[layer][at];
                for (int place = 0; place < shown.Length; place++)
                    weights[at / side, at % side, place] = levels[shown[place]][at] / total;
            }
            return weights;
        }

        // The chunk so many steps east and north of this one, or -1.
        public static int Neighbour(Chunk[] chunks, int chunk, int east, int north)
        {
            int across = Across(chunks), column = chunk % across + east, row = chunk / across + north;
            bool isOnMap = column >= 0 && column < across && row >= 0 && row < chunks.Length / across;
            return isOnMap ? row * across + column : -1;
        }

        public static int ChunkUnder(Chunk[] chunks, Thing thing)
        {
            int across = Across(chunks);
            int column = Clamp(thing.x / chunks[0].terrain_size[0], across);
            return Clamp(thing.z / chunks[0].terrain_size[2], chunks.Length / across) * across + column;
        }

        // A terrain's trees cannot tilt, which shows from about 10 degrees.
        public static bool IsNearlyUpright(Thing thing)
        {
            return thing.up_y > 0.985f;
        }

        // From 0 to 1 along each side of the terrain, as its trees are placed.
        public static float[] Within(Chunk chunk, Thing thing)
        {
            return new[] { thing.x, thing.y - thing.uprightSink, thing.z }
                .Select((metres, axis) => (metres - chunk.position[axis]) / chunk.terrain_size[axis])
                .Select(share => Math.Min(Math.Max(share, 0), 1))
                .ToArray();
        }

        // Each species of tree has a row of its own, and so has each other kind.
        public static string RowName(string kind, string variant)
        {
            return kind == "tree" ? kind + ": " + variant : kind;
        }

        // Our models are 1 m every way, and are stretched to fit. Your prefab keeps its shape, and is
        // scaled to the thing's height if its own is given.
        public static float[] Scale(Thing thing, bool isOurs, float prefabHeight)
        {
            if (isOurs) return new[] { thing.width, thing.height, thing.depth };
            float even = thing.height > 0 && prefabHeight > 0 ? thing.height / prefabHeight : 1;
            return new[] { even, even, even };
        }

        // Chunks are listed row by row from the south-west.
        static int Across(Chunk[] chunks)
        {
            int first = Array.FindIndex(chunks, chunk => chunk.position[2] != chunks[0].position[2]);
            return first < 0 ? chunks.Length : first;
        }

        static int Clamp(float place, int count)
        {
            return Math.Min(Math.Max((int)place, 0), count - 1);
        }
    }
}
