uniform mat4 clipToDirection;

out vec3 direction;

// One triangle that covers the view, at the far plane.
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 1, 1);
    direction = (clipToDirection * vec4(gl_Position.xy, 0, 1)).xyz;
}
