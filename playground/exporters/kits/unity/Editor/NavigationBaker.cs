// Turns the export's mesh of where units can go into a NavMesh, for the Humanoid agent type.

using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace MapPlayground
{
    public static class NavigationBaker
    {
        const int VoxelsACell = 8, Humanoid = 0;
        const float SteepestThatUnityTakes = 60;

        // The mesh has already left out what is too steep or too deep, so the bake must take all of it.
        public static NavMeshData Bake(Mesh mesh, float cell)
        {
            NavMeshBuildSettings settings = NavMesh.GetSettingsByID(Humanoid);
            settings.overrideVoxelSize = true;
            settings.voxelSize = cell / VoxelsACell;
            settings.agentRadius = Math.Min(settings.agentRadius, settings.voxelSize);
            settings.agentSlope = SteepestThatUnityTakes;
            // A slope is a ledge if it rises more than one step in two voxels. No step may be taller than the agent.
            settings.agentClimb = 6 * settings.voxelSize;
            settings.agentHeight = 8 * settings.voxelSize;
            var source = new NavMeshBuildSource
            {
                shape = NavMeshBuildSourceShape.Mesh,
                sourceObject = mesh,
                transform = Matrix4x4.identity,
            };
            Bounds bounds = mesh.bounds;
            bounds.Expand(2 * cell);
            return NavMeshBuilder.BuildNavMeshData(
                settings, new List<NavMeshBuildSource> { source }, bounds, Vector3.zero, Quaternion.identity);
        }
    }
}
