using System;
using UnityEngine;

namespace Vitrine
{
    /// <summary>
    /// The surface's slope s, on x and z, obeys s'' + 2 recovery s' + k^2 s = k^2 force, where the force is
    /// -acceleration / g plus a share of the container's turning. It is stepped finely, so any frame rate gives the same.
    /// </summary>
    public class Slosh
    {
        const float Gravity = 9.81f;
        // The share of a turn that drags the surface round with it.
        const float Stir = 0.45f;
        const float LongestTick = 1f / 480;

        /// <summary>Its y is 0.</summary>
        public Vector3 Slope;
        /// <summary>From 0 to 1: it builds with shaking and dies away.</summary>
        public float Agitation;

        Vector3 slopeRate;
        Vector3 lastPlace;
        Vector3 lastAxis;
        Vector3 lastVelocity;
        int framesSeen;

        /// <summary>A cylinder's first sloshing mode, in radians a second.</summary>
        public static float NaturalFrequency(float radius, float depth)
        {
            float waveNumber = 1.8411838f / Mathf.Max(radius, 0.02f);
            return Mathf.Sqrt(waveNumber * Gravity * (float)Math.Tanh(waveNumber * Mathf.Max(depth, 0.02f)));
        }

        /// <summary>Takes where the container is and where its top points, some seconds after the last call.</summary>
        public void Follow(Vector3 place, Vector3 axis, float seconds, float k, float recovery)
        {
            if (seconds <= 0)
            {
                // What is moved while time stands still is not thrown.
                framesSeen = 0;
                return;
            }
            Vector3 velocity = (place - lastPlace) / seconds;
            Vector3 acceleration = framesSeen > 1 ? (velocity - lastVelocity) / seconds : Vector3.zero;
            Vector3 spin = framesSeen > 0 ? Vector3.Cross(lastAxis, axis) / seconds : Vector3.zero;
            framesSeen = Math.Min(framesSeen + 1, 2);
            lastPlace = place;
            lastAxis = axis;
            lastVelocity = velocity;

            Vector3 force = new Vector3(spin.z, 0, -spin.x) * (Stir / k) - new Vector3(acceleration.x, 0, acceleration.z) / Gravity;
            float shaking = Mathf.Min(acceleration.magnitude * 0.035f + spin.magnitude * 0.12f, 2.5f);
            // A stall must not become a leap.
            int ticks = Mathf.CeilToInt(Mathf.Min(seconds, 1) / LongestTick);
            float tick = Mathf.Min(seconds, 1) / ticks;
            for (int count = 0; count < ticks; count++)
            {
                slopeRate += ((force - Slope) * (k * k) - slopeRate * (2 * recovery)) * tick;
                // Steeper than this a real wave breaks, so violent shaking settles as soon as mild.
                Slope = Vector3.ClampMagnitude(Slope + slopeRate * tick, 2);
                slopeRate = Vector3.ClampMagnitude(slopeRate, 2 * k);
                Agitation += (shaking * (1 - Agitation) - 0.45f * Agitation) * tick;
            }
        }

        /// <summary>The slope, eased into a limit so that it never hits a hard stop.</summary>
        public Vector3 Limited(float most)
        {
            return Slope * (most / Mathf.Max(Mathf.Sqrt(most * most + Slope.sqrMagnitude), 1e-6f));
        }
    }
}
