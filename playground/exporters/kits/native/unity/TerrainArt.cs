using System;
using System.Linq;
using UnityEngine;

namespace MapPlayground
{
    /// <summary>The content of Resources/EndlessLand/facts.json.</summary>
    [Serializable]
    public class LandFacts
    {
        public long seed;
        public double spacing, home_x, home_y;
        public int chunks_to_the_end;
        /// <summary>The models are each kind's variants in turn.</summary>
        public string[] kinds, models, covers;
        public int[] variants;
        public float[] cover_sizes, water_uv;
    }

    /// <summary>What all Terrains share: the user's own art, or else the models that came with the land.</summary>
    public class TerrainArt
    {
        public readonly TerrainLayer[] Covers;
        public readonly TreePrototype[] Prototypes;
        public readonly Material Water;
        /// <summary>Where its colour lies in the models' palette.</summary>
        public readonly Vector2 WaterColour;

        readonly int[] variants, firsts;

        public TerrainArt(LandFacts facts, TerrainLayer[] covers, bool textured, GameObject[] prefabs, Material water)
        {
            Covers = covers.Length == LandChunk.Covers || !textured ? covers : facts.covers.Zip(facts.cover_sizes, Cover).ToArray();
            variants = facts.variants;
            firsts = variants.Select((count, kind) => variants.Take(kind).Sum()).ToArray();
            Prototypes = facts.kinds.SelectMany((kind, number) => Enumerable.Repeat(kind, variants[number])).Zip(facts.models, (kind, model) => new TreePrototype
            {
                prefab = prefabs.FirstOrDefault(each => each != null && each.name == kind) ?? Model(model).gameObject,
            }).ToArray();
            Water = water != null ? water : Model("water").sharedMaterial;
            WaterColour = new Vector2(facts.water_uv[0], facts.water_uv[1]);
        }

        public bool HasCovers { get { return Covers.Length == LandChunk.Covers; } }

        /// <summary>Its place among the prototypes. It has the variant that the playground shows.</summary>
        public int PrototypeOf(LandObject thing)
        {
            return firsts[thing.Kind] + (int)(thing.Turn + 100.0 * thing.Width) % variants[thing.Kind];
        }

        static TerrainLayer Cover(string name, float size)
        {
            return new TerrainLayer { diffuseTexture = Resources.Load<Texture2D>("EndlessLand/" + name), tileSize = new Vector2(size, size) };
        }

        // Unity gives an imported model's material the shader of the project's own render pipeline.
        static MeshRenderer Model(string name)
        {
            return Resources.Load<GameObject>("EndlessLand/" + name).GetComponentInChildren<MeshRenderer>();
        }
    }
}
