using System.Collections.Generic;
using UnityEngine;

namespace Vitrine
{
    /// <summary>
    /// An effect whose subject holds a liquid. The effect's space is level, centred on the subject, and makes it 2 high.
    /// </summary>
    [ExecuteAlways, DefaultExecutionOrder(1000)]
    public class VitrineContainer : VitrineEffect
    {
        [Tooltip("The largest slope that the surface takes."), Range(0, 1.5f)]
        public float MaxWobble = 0.6f;
        [Tooltip("A factor on the liquid's natural frequency."), Range(0.25f, 3)]
        public float WobbleSpeed = 1;
        [Tooltip("How fast the slosh decays, a second."), Range(0.1f, 5)]
        public float Recovery = 1;

        readonly Slosh slosh = new Slosh();
        Vessel vessel;
        Vessel.Level level;
        // The subject's middle, from the object, and the metres to a unit of the effect's space.
        Vector3 middle;
        float size = 1;

        protected override void Rebuild()
        {
            base.Rebuild();
            var corners = new List<Vector3>();
            foreach (Renderer source in Subject)
            {
                Mesh mesh = MeshOf(source);
                if (!mesh.isReadable) Debug.LogError("Turn on Read/Write for " + mesh.name + ", so that its volume can be measured.", this);
                Matrix4x4 toObject = Rigid().inverse * source.transform.localToWorldMatrix;
                Vector3[] vertices = mesh.vertices;
                foreach (int index in mesh.triangles) corners.Add(toObject.MultiplyPoint3x4(vertices[index]));
            }
            Bounds box = Vessel.BoxRound(corners);
            middle = box.center;
            size = box.size.y > 0 ? box.size.y / 2 : 1;
            vessel = new Vessel(corners.ConvertAll(corner => Mirror.MultiplyVector(corner - middle) / size));
        }

        protected override Matrix4x4 EffectSpace()
        {
            return Matrix4x4.Translate(Rigid().MultiplyPoint3x4(middle)) * Matrix4x4.Scale(Vector3.one * size) * Mirror;
        }

        protected override Matrix4x4 Pose()
        {
            return Mirror * Matrix4x4.TRS(Vector3.zero, transform.rotation, Vector3.one) * Mirror;
        }

        protected override Bounds SubjectBounds()
        {
            return vessel.Box;
        }

        protected override void Advance(float elapsed)
        {
            base.Advance(elapsed);
            Matrix4x4 turn = Pose();
            Vector3 place = Mirror.MultiplyVector(Rigid().MultiplyPoint3x4(middle));
            float frequency = Slosh.NaturalFrequency(Mathf.Sqrt(level.Area / Mathf.PI) * size, level.Depth * size) * WobbleSpeed;
            slosh.Follow(place, turn.MultiplyVector(Vector3.up), elapsed, frequency, Recovery);

            float fill = Number("_FillAmount", 0);
            bool isLevel = Number("_LevelSpace", 0) == 0;
            Vector3 up = (Vector3.up - slosh.Limited(MaxWobble)).normalized;
            if (isLevel) up = turn.transpose.MultiplyVector(up);
            level = vessel.LevelFor(up, fill);
            float offset = isLevel ? level.Offset : (fill * 2 - 1) * up.y;
            Vector3 normal = turn.MultiplyVector(up);
            Block.SetVector("live_plane_normal", normal);
            // Clear of the mesh, an empty or a full container shows no sliver at its cut.
            Block.SetFloat("live_plane_offset", offset + (fill <= 0 ? -10 : fill >= 1 ? 0.05f : 0));
            Block.SetVector("live_centre", normal * (level.Offset - level.Depth / 2));
            Block.SetFloat("live_surface_radius", Mathf.Sqrt(level.Area / Mathf.PI));
            Block.SetFloat("live_agitation", slosh.Agitation);
        }
    }
}
