layout(location = 0) in vec3 corner;

uniform mat4 worldToClip;

void main() {
    gl_Position = worldToClip * vec4(corner, 1);
}
