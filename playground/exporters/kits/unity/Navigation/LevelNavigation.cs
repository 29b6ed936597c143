// Gives NavMeshAgents a level's NavMesh, from wherever the level lies when it is enabled.

using UnityEngine;
using UnityEngine.AI;

namespace MapPlayground
{
    // As early as Unity's own NavMeshSurface, so that the NavMesh is there when the agents wake.
    [DefaultExecutionOrder(-102)]
    public class LevelNavigation : MonoBehaviour
    {
        public NavMeshData data;

        NavMeshDataInstance instance;

        void OnEnable()
        {
            if (data != null) instance = NavMesh.AddNavMeshData(data, transform.position, transform.rotation);
        }

        void OnDisable()
        {
            NavMesh.RemoveNavMeshData(instance);
        }
    }
}
