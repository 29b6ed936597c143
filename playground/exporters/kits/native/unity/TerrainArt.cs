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
        public string[] kinds, models;
        public float[] water_uv;
    }

    /// <summary>What all Terrains share: the user's own art, or else the models that came with the land.</summary>
    public class TerrainArt
    {
        public readonly TerrainLayer[] Covers;
        public readonly TreePrototype[] Prototypes;
        public readonly Material Water;
        /// <summary>Where its colour lies in the models' palette.</summary>
        public readonly Vector2 WaterColour;

        public TerrainArt(LandFacts facts, TerrainLayer[] covers, GameObject[] prefabs, Material water)
        {
            Covers = covers;
            Prototypes = facts.kinds.Zip(facts.models, (kind, model) => new TreePrototype
            {
                prefab = prefabs.FirstOrDefault(each => each != null && each.name == kind) ?? Model(model).gameObject,
            }).ToArray();
            Water = water != null ? water : Model("water").sharedMaterial;
            WaterColour = new Vector2(facts.water_uv[0], facts.water_uv[1]);
        }

        public bool HasCovers { get { return Covers.Length == LandChunk.Covers; } }

        // Unity gives an imported model's material the shader of the project's own render pipeline.
        static MeshRenderer Model(string name)
        {
            return Resources.Load<GameObject>("EndlessLand/" + name).GetComponentInChildren<MeshRenderer>();
        }
    }
}
