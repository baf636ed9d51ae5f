// Dimming each pixel as it is drawn saves two passes over the whole view.
uniform vec3 gaze;
// The sines of the angles from the gaze at which the vignette begins and is complete (0 for none), and the veil's darkness.
uniform vec3 dimming;

vec4 dimmed(vec4 colour, vec3 fromEye) {
    vec3 seen = min(colour.rgb, 1.0);
    if (dimming.y > 0.0) {
        // The edge is a direction from the head, so both eyes see it in the same place. At the rim of a triangle that is
        // seen edge on, fromEye can be extrapolated to behind the eye, and w then turns it round.
        vec3 towards = normalize(fromEye * gl_FragCoord.w);
        float sine = dot(towards, gaze) > 0.0 ? length(cross(towards, gaze)) : 2.0;
        seen *= 1.0 - smoothstep(dimming.x, dimming.y, sine);
    }
    return vec4(mix(seen, vec3(0.05, 0.09, 0.14) * colour.a, dimming.z), colour.a);
}
