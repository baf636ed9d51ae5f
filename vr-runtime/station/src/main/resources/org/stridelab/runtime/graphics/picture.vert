layout(location = 3) in mat4 place;
layout(location = 7) in vec4 tint;

uniform mat4 worldToClip;
uniform vec2 sizeM;

out vec2 onPicture;
flat out vec4 shade;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    onPicture = vec2(corner.x, 1.0 - corner.y);
    shade = vec4(tint.rgb, 1) * tint.a;
    gl_Position = worldToClip * (place * vec4((corner - 0.5) * sizeM, 0, 1));
}
