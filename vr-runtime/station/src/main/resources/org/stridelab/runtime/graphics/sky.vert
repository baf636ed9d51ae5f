layout(location = 0) in vec3 corner;

uniform mat4 clipToDirection;

out vec3 direction;

// A square that covers the view, at the far plane.
void main() {
    gl_Position = vec4(corner.xy, 1, 1);
    direction = (clipToDirection * vec4(corner.xy, 0, 1)).xyz;
}
