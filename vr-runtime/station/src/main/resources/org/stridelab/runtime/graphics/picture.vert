layout(location = 0) in vec3 corner;
layout(location = 3) in mat4 place;
layout(location = 7) in vec4 tint;

uniform mat4 worldToClip;
uniform vec3 eye;
uniform vec3 sizeM;

out vec2 onPicture;
out vec3 fromEye;
flat out vec4 shade;

void main() {
    vec4 point = place * vec4(0.5 * corner * sizeM, 1);
    onPicture = 0.5 + vec2(0.5, -0.5) * corner.xy;
    fromEye = point.xyz - eye;
    shade = vec4(tint.rgb, 1) * tint.a;
    gl_Position = worldToClip * point;
}
