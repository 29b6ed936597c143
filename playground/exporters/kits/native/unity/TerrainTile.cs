using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace MapPlayground
{
    /// <summary>One chunk as a Terrain. Unity's z runs north, so its rows are the chunk's in reverse.</summary>
    public class TerrainTile
    {
        const int Side = LandChunk.Side, Cells = Side - 1;
        // In samples: the width of the water's squares.
        const int WaterStep = 2;

        public readonly Vector2Int Place;
        public readonly Dictionary<Transform, uint> Entrances = new Dictionary<Transform, uint>();

        readonly LandChunk chunk;
        readonly float lowest, range, width;
        readonly float[,] heights = new float[Side, Side];
        readonly float[,,] weights;
        readonly byte[] colours = new byte[3 * Cells * Cells];
        readonly List<Vector3> waterCorners = new List<Vector3>();
        readonly List<int> waterTriangles = new List<int>();
        readonly List<UnityEngine.Object> assets = new List<UnityEngine.Object>();
        GameObject root;

        /// <summary>This touches nothing of the engine's, so a worker's thread may do it.</summary>
        public TerrainTile(Vector2Int place, LandChunk chunk, bool hasCovers)
        {
            Place = place;
            this.chunk = chunk;
            lowest = chunk.Heights.Min();
            range = Math.Max(chunk.Heights.Max() - lowest, 1);
            width = (float)(Cells * chunk.Spacing);
            weights = new float[Cells, Cells, hasCovers ? LandChunk.Covers : 1];
            for (int z = 0; z < Side; z++)
                for (int x = 0; x < Side; x++)
                {
                    int at = (Cells - z) * Side + x;
                    heights[z, x] = (chunk.Heights[at] - lowest) / range;
                    if (x == Cells || z == Cells) continue;
                    Array.Copy(chunk.Colours, 4 * at, colours, 3 * (z * Cells + x), 3);
                    for (int cover = 0; cover < weights.GetLength(2); cover++)
                        weights[z, x, cover] = hasCovers ? chunk.Splat[LandChunk.Covers * at + cover] / 255f : 1;
                }
            LayWater();
        }

        public void Build(TerrainArt art, Transform parent)
        {
            // A new resolution changes its size, so that comes second.
            TerrainData data = Owned(new TerrainData { heightmapResolution = Side, alphamapResolution = Cells });
            data.size = new Vector3(width, range, width);
            data.SetHeights(0, 0, heights);
            data.terrainLayers = art.HasCovers ? art.Covers : new[] { ColouredLayer() };
            data.SetAlphamaps(0, 0, weights);
            data.treePrototypes = art.Prototypes;
            data.SetTreeInstances(chunk.Objects.Select(thing => AsTree(thing, art.PrototypeOf(thing))).ToArray(), false);
            root = Owned(Terrain.CreateTerrainGameObject(data));
            root.name = $"chunk {Place.x}, {Place.y}";
            root.transform.SetParent(parent, false);
            root.GetComponent<Terrain>().allowAutoConnect = true;
            if (waterTriangles.Count > 0) AddWater(art);
            foreach (LandEntrance entrance in chunk.Entrances)
            {
                Transform marker = Child("entrance").transform;
                marker.localPosition = new Vector3(entrance.X, entrance.Z - lowest, width - entrance.Y);
                Entrances[marker] = entrance.Seed;
            }
        }

        public void MoveFor(Vector2Int origin)
        {
            root.transform.localPosition = new Vector3((Place.x - origin.x) * width, lowest, (origin.y - Place.y - 1) * width);
        }

        public float HeightAt(Vector3 point)
        {
            return lowest + root.GetComponent<Terrain>().SampleHeight(point);
        }

        public void Destroy()
        {
            foreach (UnityEngine.Object asset in assets) UnityEngine.Object.Destroy(asset);
        }

        T Owned<T>(T asset) where T : UnityEngine.Object
        {
            assets.Add(asset);
            return asset;
        }

        GameObject Child(string name)
        {
            var child = new GameObject(name);
            child.transform.SetParent(root.transform, false);
            return child;
        }

        TerrainLayer ColouredLayer()
        {
            Texture2D texture = Owned(new Texture2D(Cells, Cells, TextureFormat.RGB24, false) { wrapMode = TextureWrapMode.Clamp });
            texture.LoadRawTextureData(colours);
            texture.Apply();
            return Owned(new TerrainLayer { diffuseTexture = texture, tileSize = new Vector2(width, width) });
        }

        TreeInstance AsTree(LandObject thing, int prototype)
        {
            return new TreeInstance
            {
                position = new Vector3(thing.X / width, (thing.Z - lowest) / range, 1 - thing.Y / width),
                widthScale = thing.Width,
                heightScale = thing.Height,
                // A model faces north, and a turn is from the east.
                rotation = (thing.Turn + 90) * Mathf.Deg2Rad,
                color = Color.white,
                lightmapColor = Color.white,
                prototypeIndex = prototype,
            };
        }

        // A square wherever a sample in it is wet. Its dry corners lie under the ground.
        void LayWater()
        {
            var numbers = new Dictionary<int, int>();
            for (int y = 0; y < Cells; y += WaterStep)
                for (int x = 0; x < Cells; x += WaterStep)
                {
                    int first = y * Side + x, below = first + WaterStep * Side;
                    bool isWet = false;
                    for (int near = 0; near < (WaterStep + 1) * (WaterStep + 1); near++)
                    {
                        int at = first + near / (WaterStep + 1) * Side + near % (WaterStep + 1);
                        isWet |= chunk.Water[at] > chunk.Heights[at];
                    }
                    if (!isWet) continue;
                    foreach (int at in new[] { first, first + WaterStep, below, below, first + WaterStep, below + WaterStep })
                    {
                        if (!numbers.ContainsKey(at))
                        {
                            numbers[at] = waterCorners.Count;
                            float level = Math.Max(chunk.Water[at], chunk.Heights[at] - 4 * width / Cells);
                            waterCorners.Add(new Vector3(at % Side * width / Cells, level - lowest, (Cells - at / Side) * width / Cells));
                        }
                        waterTriangles.Add(numbers[at]);
                    }
                }
        }

        void AddWater(TerrainArt art)
        {
            Mesh mesh = Owned(new Mesh());
            mesh.SetVertices(waterCorners);
            mesh.SetTriangles(waterTriangles, 0);
            mesh.uv = Enumerable.Repeat(art.WaterColour, waterCorners.Count).ToArray();
            mesh.RecalculateNormals();
            GameObject sheet = Child("water");
            sheet.AddComponent<MeshFilter>().sharedMesh = mesh;
            sheet.AddComponent<MeshRenderer>().sharedMaterial = art.Water;
        }
    }
}
