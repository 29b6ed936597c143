// The table of your own art. The builder adds a row for each sort of thing and each layer.

using System;
using System.Collections.Generic;
using UnityEngine;

namespace MapPlayground
{
    public class Art : ScriptableObject
    {
        public List<ThingRow> things = new List<ThingRow>();
        public List<LayerRow> layers = new List<LayerRow>();

        [Serializable]
        public class ThingRow
        {
            public string name;

            [Tooltip("It should face +Z. With none, a simple model stands in.")]
            public GameObject prefab;

            [Tooltip("Scale your prefab to each thing's height on the map.")]
            public bool fitHeight = true;

            [Tooltip("Draw them as the terrain's trees, which is quick. A prefab needs a LOD Group "
                + "for that. Otherwise each is a GameObject, as those that tilt with a slope always are.")]
            public bool asTrees;
        }

        [Serializable]
        public class LayerRow
        {
            public string name;

            [Tooltip("With none, the exported texture stands in.")]
            public TerrainLayer layer;
        }
    }
}
