using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using UnityEngine;

namespace MapPlayground
{
    /// <summary>
    /// Streams Terrains of endless land round a target. Floats lose their precision far from the
    /// origin, so the scene is shifted to keep the target near it. Leave this object at the origin.
    /// </summary>
    public class EndlessTerrain : MonoBehaviour
    {
        // In chunks: how far the target strays before the scene is shifted.
        const int Farthest = 4;

        [Tooltip("The player. With none, it is the main camera.")]
        public Transform target;
        [Tooltip("Below 0, it is the recipe's own.")]
        public long seed = -1;
        [Tooltip("The target starts on the open land nearest the recipe's own place, and not where it stands.")]
        public bool startsAtHome = true;
        [Tooltip("So many chunks are kept on each side of the target's.")]
        public int radius = 3;
        [Tooltip("For sand, grass, dry grass, rock and snow. With none, the exported textures stand in.")]
        public TerrainLayer[] covers = new TerrainLayer[0];
        [Tooltip("Turn this off, and give no covers, for ground in its biomes' colours.")]
        public bool textured = true;
        [Tooltip("Your own prefabs, each with the name of a species or a prop. Each should fill a cube of 1 m.")]
        public GameObject[] prefabs = new GameObject[0];
        [Tooltip("With none, the water has a plain one.")]
        public Material water;

        /// <summary>The land and the target have been moved by this much. Move your own objects too.</summary>
        public event Action<Vector3> Shifted;
        /// <summary>An entrance has come near, with its dungeon's seed. Its object goes with its Terrain.</summary>
        public event Action<Transform, uint> EntranceAdded;

        /// <summary>The column and row of the chunk whose north-west corner is at the scene's origin.</summary>
        public Vector2Int Origin { get; private set; }

        readonly Dictionary<Vector2Int, TerrainTile> tiles = new Dictionary<Vector2Int, TerrainTile>();
        readonly BlockingCollection<Vector2Int> asked = new BlockingCollection<Vector2Int>();
        readonly ConcurrentQueue<TerrainTile> made = new ConcurrentQueue<TerrainTile>();
        LandFacts facts;
        TerrainArt art;
        Thread worker;
        bool isAsking, hasLanded;

        float Width { get { return (float)((LandChunk.Side - 1) * facts.spacing); } }

        void Start()
        {
            if (target == null) target = Camera.main.transform;
            facts = JsonUtility.FromJson<LandFacts>(Resources.Load<TextAsset>("EndlessLand/facts").text);
            art = new TerrainArt(facts, covers, textured, prefabs, water);
            var land = new Land(Resources.Load<TextAsset>("EndlessLand/land").bytes, (uint)(seed < 0 ? facts.seed : seed));
            if (startsAtHome)
            {
                double x = facts.home_x, y = facts.home_y;
                land.FindStart(ref x, ref y);
                TravelTo(x, y);
            }
            worker = new Thread(() => Work(land)) { IsBackground = true };
            worker.Start();
        }

        /// <summary>Puts the target on the ground, at so many metres east and south of the land's origin.</summary>
        public void TravelTo(double x, double y)
        {
            Shift(new Vector2Int((int)Math.Floor(x / Width), (int)Math.Floor(y / Width)));
            target.position = new Vector3((float)(x - Origin.x * (double)Width), 0, (float)(Origin.y * (double)Width - y));
            hasLanded = false;
        }

        /// <summary>Whether the Terrain under the target is there. Hold your player still until it is.</summary>
        public bool HasGround { get { return hasLanded && tiles.ContainsKey(Middle); } }

        Vector2Int Middle
        {
            get { return Origin + new Vector2Int(Mathf.FloorToInt(target.position.x / Width), Mathf.FloorToInt(-target.position.z / Width)); }
        }

        void Update()
        {
            if (Away(Middle, Origin) > Farthest) Shift(Middle);
            Vector2Int middle = Middle;
            TerrainTile tile;
            if (made.TryDequeue(out tile)) Add(tile);
            foreach (Vector2Int place in tiles.Keys.Where(each => Away(each, middle) > radius + 1).Take(1).ToArray())
            {
                tiles[place].Destroy();
                tiles.Remove(place);
            }
            if (!hasLanded && tiles.TryGetValue(middle, out tile))
            {
                hasLanded = true;
                Vector3 at = target.position;
                target.position = new Vector3(at.x, tile.HeightAt(at) + 2, at.z);
                Physics.SyncTransforms();
            }
            if (!isAsking) AskForTheNearest(middle);
        }

        void OnDestroy()
        {
            asked.CompleteAdding();
            if (worker != null) worker.Join();
            foreach (TerrainTile tile in tiles.Values) tile.Destroy();
        }

        static int Away(Vector2Int one, Vector2Int other)
        {
            return Math.Max(Math.Abs(one.x - other.x), Math.Abs(one.y - other.y));
        }

        void AskForTheNearest(Vector2Int middle)
        {
            IEnumerable<int> steps = Enumerable.Range(-radius, 2 * radius + 1);
            IEnumerable<Vector2Int> missing = steps.SelectMany(y => steps.Select(x => middle + new Vector2Int(x, y)))
                .Where(place => !tiles.ContainsKey(place) && Away(place, Vector2Int.zero) < facts.chunks_to_the_end);
            foreach (Vector2Int place in missing.OrderBy(each => (each - middle).sqrMagnitude).Take(1))
            {
                isAsking = true;
                asked.Add(place);
            }
        }

        void Work(Land land)
        {
            using (land)
                foreach (Vector2Int place in asked.GetConsumingEnumerable())
                    made.Enqueue(new TerrainTile(place, land.Chunk(place.x, place.y), art.HasCovers));
        }

        void Add(TerrainTile tile)
        {
            isAsking = false;
            tiles[tile.Place] = tile;
            tile.Build(art, transform);
            tile.MoveFor(Origin);
            foreach (KeyValuePair<Transform, uint> entrance in tile.Entrances)
                if (EntranceAdded != null) EntranceAdded(entrance.Key, entrance.Value);
        }

        void Shift(Vector2Int to)
        {
            var by = new Vector3((Origin.x - to.x) * Width, 0, (to.y - Origin.y) * Width);
            Origin = to;
            foreach (TerrainTile tile in tiles.Values) tile.MoveFor(to);
            target.position += by;
            // Or a CharacterController would put the target back.
            Physics.SyncTransforms();
            if (Shifted != null) Shifted(by);
        }
    }
}
