using System.Collections.Generic;
using UnityEngine;

namespace Vitrine
{
    /// <summary>A closed mesh, and the level at which a share of its volume lies below a plane.</summary>
    public class Vessel
    {
        /// <summary>The surface is the plane dot(point, up) = Offset.</summary>
        public struct Level
        {
            public float Offset;
            public float Depth;
            public float Area;
        }

        // A finer mesh is measured on a copy whose corners are merged in a grid of this many cells a side.
        const int MostTriangles = 6000;
        const int Cells = 32;

        public readonly Bounds Box;

        readonly List<Vector3> corners;
        // Each triangle's normal, twice as long as its area is large.
        readonly List<Vector3> normals = new List<Vector3>();
        // Below zero if the triangles are wound the other way, which changes no share of it.
        readonly float volume;
        float lastOffset;

        /// <summary>Takes the corners of its triangles, three by three.</summary>
        public Vessel(List<Vector3> given)
        {
            Box = BoxRound(given);
            corners = given.Count > MostTriangles * 3 ? Coarse(given) : given;
            for (int first = 0; first < corners.Count; first += 3)
                normals.Add(Vector3.Cross(corners[first + 1] - corners[first], corners[first + 2] - corners[first]));
            float area;
            volume = Below(Vector3.up, Box.max.y + 1e-4f, out area);
        }

        public static Bounds BoxRound(List<Vector3> points)
        {
            var box = new Bounds(points.Count > 0 ? points[0] : Vector3.zero, Vector3.zero);
            foreach (Vector3 point in points) box.Encapsulate(point);
            return box;
        }

        public Level LevelFor(Vector3 up, float fill)
        {
            float low = corners.Count > 0 ? float.MaxValue : 0;
            float high = -low;
            foreach (Vector3 corner in corners)
            {
                low = Mathf.Min(low, Vector3.Dot(corner, up));
                high = Mathf.Max(high, Vector3.Dot(corner, up));
            }
            float bottom = low;
            bool isPartFull = fill > 0 && fill < 1 && volume != 0;
            // From one frame to the next it hardly moves, so a step or two will do.
            float offset = isPartFull ? Mathf.Clamp(lastOffset, low, high) : low + (high - low) * fill;
            float area = 0;
            for (int attempt = 0; isPartFull && attempt < 24; attempt++)
            {
                float excess = Below(up, offset, out area) / volume - fill;
                if (Mathf.Abs(excess) < 1e-4f * fill) break;
                if (excess > 0) high = offset;
                else low = offset;
                // Newton's step, as the surface's area is the volume's derivative; bisection where it overshoots.
                float newton = offset - excess * volume / area;
                offset = newton >= low && newton <= high ? newton : (low + high) / 2;
            }
            lastOffset = offset;
            return new Level { Offset = offset, Depth = offset - bottom, Area = Mathf.Abs(area) };
        }

        // The volume under a plane, and the area of the cut. Tetrahedra are measured from a point on the plane, so the
        // cut itself adds no volume and need not be built.
        float Below(Vector3 up, float offset, out float area)
        {
            double sixfold = 0;
            double twofold = 0;
            for (int index = 0; index < normals.Count; index++)
            {
                Vector3 corner = corners[index * 3];
                float share = ShareUnder(Vector3.Dot(corner, up) - offset, Vector3.Dot(corners[index * 3 + 1], up) - offset,
                    Vector3.Dot(corners[index * 3 + 2], up) - offset);
                sixfold += share * Vector3.Dot(normals[index], corner - up * offset);
                twofold -= share * Vector3.Dot(normals[index], up);
            }
            area = (float)(twofold / 2);
            return (float)(sixfold / 6);
        }

        // The share of a triangle that is below zero, from its corners' heights.
        static float ShareUnder(float a, float b, float c)
        {
            if ((b < 0) != (c < 0)) return ShareUnder(b, c, a);
            if ((a < 0) == (b < 0)) return a < 0 ? 1 : 0;
            float tip = a * a / ((a - b) * (a - c));
            return a < 0 ? tip : 1 - tip;
        }

        List<Vector3> Coarse(List<Vector3> fine)
        {
            var sums = new Dictionary<int, Vector3>();
            var counts = new Dictionary<int, int>();
            List<int> keys = fine.ConvertAll(CellOf);
            for (int index = 0; index < fine.Count; index++)
            {
                Vector3 sum;
                int count;
                sums.TryGetValue(keys[index], out sum);
                counts.TryGetValue(keys[index], out count);
                sums[keys[index]] = sum + fine[index];
                counts[keys[index]] = count + 1;
            }
            var kept = new List<Vector3>();
            for (int first = 0; first < keys.Count; first += 3)
            {
                if (keys[first] == keys[first + 1] || keys[first + 1] == keys[first + 2] || keys[first + 2] == keys[first]) continue;
                foreach (int key in keys.GetRange(first, 3)) kept.Add(sums[key] / counts[key]);
            }
            return kept;
        }

        int CellOf(Vector3 point)
        {
            int key = 0;
            for (int axis = 0; axis < 3; axis++)
                key = key * (Cells + 1) + Mathf.RoundToInt((point[axis] - Box.min[axis]) / (Box.size[axis] + 1e-6f) * Cells);
            return key;
        }
    }
}
