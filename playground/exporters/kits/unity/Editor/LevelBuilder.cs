// Builds the level in the open scene.

using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace MapPlayground
{
    public class LevelBuilder
    {
        const int IgnoreRaycast = 2;

        readonly string folder;
        readonly Manifest manifest;
        readonly Art art;
        readonly Transform root;
        readonly Dictionary<string, GameObject> standIns = new Dictionary<string, GameObject>();

        public LevelBuilder(string folder, Manifest manifest, Art art, Transform root)
        {
            this.folder = folder;
            this.manifest = manifest;
            this.art = art;
            this.root = root;
        }

        public void BuildAll()
        {
            TerrainLayer[] layers = manifest.textures.Select(Layer).ToArray();
            Terrain[] terrains = manifest.chunks.Select(chunk => BuildTerrain(chunk, layers)).ToArray();
            for (int chunk = 0; chunk < terrains.Length; chunk++)
            {
                System.Func<int, int, Terrain> beside = (east, north) =>
                    terrains.ElementAtOrDefault(Bundle.Neighbour(manifest.chunks, chunk, east, north));
                terrains[chunk].SetNeighbors(beside(-1, 0), beside(0, 1), beside(1, 0), beside(0, -1));
            }
            foreach (Scenery piece in manifest.scenery)
            {
                GameObject shown = FromModel(piece.file, piece.name);
                shown.transform.SetParent(root, false);
                if (piece.solid) shown.AddComponent<MeshCollider>();
            }
            PlaceThings(terrains);
            if (!string.IsNullOrEmpty(manifest.navigation)) AddNavigation();
            EditorUtility.SetDirty(art);
            AssetDatabase.SaveAssets();
        }

        TerrainLayer Layer(string texture, int number)
        {
            string name = Path.GetFileNameWithoutExtension(texture);
            Art.LayerRow row = art.layers.Find(each => each.name == name);
            if (row == null) art.layers.Add(row = new Art.LayerRow { name = name });
            if (row.layer != null) return row.layer;
            var layer = new TerrainLayer
            {
                diffuseTexture = Load<Texture2D>(texture),
                tileSize = new Vector2(manifest.texture_sizes[number], manifest.texture_sizes[number]),
            };
            return Saved(layer, "Built/" + name + ".terrainlayer");
        }

        Terrain BuildTerrain(Chunk chunk, TerrainLayer[] layers)
        {
            float done = System.Array.IndexOf(manifest.chunks, chunk) / (float)manifest.chunks.Length;
            EditorUtility.DisplayProgressBar(BuildCommand.Title, chunk.file, done);
            float[,] heights = Bundle.Heights(File.ReadAllBytes(folder + "/" + chunk.file));
            byte[][] splats = Enumerable.Range(0, (manifest.layers.Length + 3) / 4)
                .Select(number => Pixels("splat" + number + chunk.suffix + ".png"))
                .ToArray();
            byte[][] levels = Bundle.Levels(splats, Pixels("roads" + chunk.suffix + ".png"), manifest.layers.Length);
            if (IsHdrp()) Bundle.Merge(levels, manifest.hdrp_layers);
            int[] shown = Bundle.Shown(levels);
            int side = heights.GetLength(0);

            // It is saved first, or its splat maps are not saved with it. A new resolution changes its size.
            TerrainData data = Saved(new TerrainData(), "Built/terrain" + chunk.suffix + ".asset");
            data.heightmapResolution = side;
            data.size = AsVector(chunk.terrain_size);
            data.SetHeights(0, 0, heights);
            data.alphamapResolution = side - 1;
            data.terrainLayers = shown.Select(layer => layers[layer]).ToArray();
            data.SetAlphamaps(0, 0, Bundle.Weights(levels, shown, side - 1));

            GameObject terrain = Terrain.CreateTerrainGameObject(data);
            terrain.name = "terrain" + chunk.suffix;
            terrain.transform.SetParent(root, false);
            terrain.transform.localPosition = AsVector(chunk.position);
            // Neighbours that are set by hand are forgotten when the scene closes.
            terrain.GetComponent<Terrain>().allowAutoConnect = true;
            return terrain.GetComponent<Terrain>();
        }

        // By name, so that this compiles in a project without it.
        static bool IsHdrp()
        {
            RenderPipelineAsset pipeline = GraphicsSettings.currentRenderPipeline;
            return pipeline != null && pipeline.GetType().Name == "HDRenderPipelineAsset";
        }

        void AddNavigation()
        {
            EditorUtility.DisplayProgressBar(BuildCommand.Title, "navigation", 1);
            // On this layer they stop bodies, but not the rays of a mouse or a camera.
            var blockers = new GameObject("blockers") { layer = IgnoreRaycast };
            blockers.transform.SetParent(root, false);
            blockers.AddComponent<MeshCollider>().sharedMesh = MeshOf(manifest.blockers);
            var navigation = new GameObject("navigation");
            navigation.transform.SetParent(root, false);
            navigation.AddComponent<LevelNavigation>().data =
                Saved(NavigationBaker.Bake(MeshOf(manifest.navigation), manifest.cell_width), "Built/navigation.asset");
        }

        void PlaceThings(Terrain[] terrains)
        {
            Thing[] things = ReadList<Things>("objects.json").items;
            float[] sinks = ReadList<Numbers>("upright_sinks.json").items;
            for (int at = 0; at < things.Length; at++) things[at].uprightSink = sinks[at];
            var prototypes = new List<TreePrototype>();
            List<TreeInstance>[] trees = terrains.Select(each => new List<TreeInstance>()).ToArray();
            IEnumerable<Thing> all = things.Concat(ReadList<Things>("scenery.json").items);
            foreach (var sort in all.GroupBy(each => Bundle.RowName(each.kind, each.variant)))
            {
                EditorUtility.DisplayProgressBar(BuildCommand.Title, sort.Key, 1);
                Model first = ModelOf(sort.First());
                Art.ThingRow row = art.things.Find(each => each.name == sort.Key);
                if (row == null) art.things.Add(row = new Art.ThingRow { name = sort.Key, asTrees = first != null && first.on_terrain });
                bool isOurs = row.prefab == null && first != null;
                System.Func<Thing, GameObject> prefabOf = thing => isOurs ? StandIn(thing) : row.prefab;
                float height = row.fitHeight && row.prefab != null ? HeightOf(row.prefab) : 0;
                System.Func<Thing, Vector3> scale = thing => AsVector(Bundle.Scale(thing, isOurs, height));
                bool asTrees = row.asTrees && (isOurs || row.prefab != null);
                ILookup<bool, Thing> byIsTree = sort.ToLookup(thing => asTrees && Bundle.IsNearlyUpright(thing));
                if (byIsTree.Contains(false)) PlaceObjects(sort.Key, byIsTree[false], prefabOf, scale);
                foreach (var variant in byIsTree[true].GroupBy(thing => isOurs ? thing.model : ""))
                {
                    foreach (Thing thing in variant)
                    {
                        int chunk = Bundle.ChunkUnder(manifest.chunks, thing);
                        trees[chunk].Add(AsTree(thing, manifest.chunks[chunk], scale(thing), prototypes.Count));
                    }
                    prototypes.Add(new TreePrototype { prefab = prefabOf(variant.First()) });
                }
            }
            for (int chunk = 0; chunk < terrains.Length; chunk++)
            {
                terrains[chunk].terrainData.treePrototypes = prototypes.ToArray();
                terrains[chunk].terrainData.SetTreeInstances(trees[chunk].ToArray(), false);
            }
        }

        // With no prefab each is an empty object, to mark its place.
        void PlaceObjects(string name, IEnumerable<Thing> things, System.Func<Thing, GameObject> prefabOf, System.Func<Thing, Vector3> scale)
        {
            Transform parent = new GameObject(name).transform;
            parent.SetParent(root, false);
            foreach (Thing thing in things)
            {
                GameObject prefab = prefabOf(thing);
                var placed = prefab == null ? new GameObject() : (GameObject)PrefabUtility.InstantiatePrefab(prefab);
                placed.transform.SetParent(parent, false);
                placed.name = name + " " + parent.childCount;
                placed.transform.localPosition = new Vector3(thing.x, thing.y - thing.sink, thing.z);
                Quaternion tilt = Quaternion.FromToRotation(Vector3.up, new Vector3(thing.up_x, thing.up_y, thing.up_z));
                placed.transform.localRotation = tilt * Quaternion.Euler(0, thing.rotation, 0);
                placed.transform.localScale = Vector3.Scale(placed.transform.localScale, scale(thing));
            }
        }

        static TreeInstance AsTree(Thing thing, Chunk chunk, Vector3 scale, int prototype)
        {
            return new TreeInstance
            {
                prototypeIndex = prototype,
                position = AsVector(Bundle.Within(chunk, thing)),
                rotation = thing.rotation * Mathf.Deg2Rad,
                widthScale = scale.x,
                heightScale = scale.y,
                color = Color.white,
                lightmapColor = Color.white,
            };
        }

        // Null for a marker.
        Model ModelOf(Thing thing)
        {
            return manifest.models.FirstOrDefault(each => each.name == thing.model);
        }

        GameObject StandIn(Thing thing)
        {
            if (!standIns.ContainsKey(thing.model)) standIns[thing.model] = SavedPrefab(ModelOf(thing));
            return standIns[thing.model];
        }

        // A terrain turns its trees and takes any shader for them only if they have a LOD Group.
        GameObject SavedPrefab(Model model)
        {
            GameObject made = FromModel(model.file, model.name);
            made.AddComponent<LODGroup>().SetLODs(new[] { new LOD(0.002f, made.GetComponents<Renderer>()) });
            if (!string.IsNullOrEmpty(model.solid))
            {
                made.AddComponent<MeshCollider>().sharedMesh = MeshOf(model.solid);
            }
            else if (model.on_terrain && model.girth > 0)
            {
                var collider = made.AddComponent<CapsuleCollider>();
                collider.radius = model.girth;
                collider.height = 1;
                collider.center = new Vector3(0, 0.5f, 0);
            }
            GameObject prefab = PrefabUtility.SaveAsPrefabAsset(made, folder + "/Built/" + model.name + ".prefab");
            Object.DestroyImmediate(made);
            return prefab;
        }

        GameObject FromModel(string file, string name)
        {
            var made = new GameObject(name);
            made.AddComponent<MeshFilter>().sharedMesh = MeshOf(file);
            made.AddComponent<MeshRenderer>().sharedMaterials = Load<GameObject>(file).GetComponentInChildren<Renderer>().sharedMaterials;
            return made;
        }

        Mesh MeshOf(string file)
        {
            return Load<GameObject>(file).GetComponentInChildren<MeshFilter>().sharedMesh;
        }

        // A prefab has no bounds until it is in a scene.
        static float HeightOf(GameObject prefab)
        {
            GameObject sample = Object.Instantiate(prefab);
            float top = sample.GetComponentsInChildren<Renderer>()
                .Select(each => each.bounds.max.y - sample.transform.position.y)
                .DefaultIfEmpty()
                .Max();
            Object.DestroyImmediate(sample);
            return top;
        }

        // From the file itself, since the importer would shrink and compress it.
        byte[] Pixels(string file)
        {
            var picture = new Texture2D(2, 2);
            picture.LoadImage(File.ReadAllBytes(folder + "/" + file));
            Color32[] colours = picture.GetPixels32();
            Object.DestroyImmediate(picture);
            var pixels = new byte[4 * colours.Length];
            for (int at = 0; at < colours.Length; at++)
            {
                pixels[4 * at] = colours[at].r;
                pixels[4 * at + 1] = colours[at].g;
                pixels[4 * at + 2] = colours[at].b;
                pixels[4 * at + 3] = colours[at].a;
            }
            return pixels;
        }

        // JsonUtility reads no list on its own.
        T ReadList<T>(string file)
        {
            return JsonUtility.FromJson<T>("{\"items\": " + File.ReadAllText(folder + "/" + file) + "}");
        }

        T Load<T>(string file) where T : Object
        {
            return AssetDatabase.LoadAssetAtPath<T>(folder + "/" + file);
        }

        T Saved<T>(T asset, string file) where T : Object
        {
            AssetDatabase.CreateAsset(asset, folder + "/" + file);
            return asset;
        }

        static Vector3 AsVector(float[] numbers)
        {
            return new Vector3(numbers[0], numbers[1], numbers[2]);
        }
    }
}
