uniform vec3 gaze;
// The sines of the angles from the gaze at which the dark begins and is complete.
uniform vec2 edge;

in vec3 direction;

out vec4 pixel;

// The edge is a direction from the head, so both eyes see it in the same place.
void main() {
    vec3 towards = normalize(direction);
    float sine = dot(towards, gaze) > 0.0 ? length(cross(towards, gaze)) : 2.0;
    pixel = vec4(0, 0, 0, smoothstep(edge.x, edge.y, sine));
}
