layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 cornerNormal;
layout(location = 2) in vec4 colourAndGlow;
layout(location = 3) in mat4 place;
layout(location = 7) in vec4 tint;

uniform mat4 worldToClip;
uniform mat4 worldToShadow;
uniform vec3 eye;
uniform vec3 sun;
uniform float inSky;

out vec3 fromEye;
out vec3 shadowPoint;
flat out vec4 shaded;
flat out vec3 sunlight;

void main() {
    vec3 point = (place * vec4(corner, 1)).xyz + inSky * eye;
    vec3 normal = normalize(transpose(inverse(mat3(place))) * cornerNormal);
    vec3 colour = colourAndGlow.rgb * tint.rgb;
    float glow = colourAndGlow.a;
    vec3 ambient = mix(vec3(0.57, 0.58, 0.60), vec3(0.70, 0.74, 0.84), normal.y * 0.5 + 0.5);
    shaded = vec4(colour * mix(ambient, vec3(1), glow), tint.a);
    sunlight = colour * vec3(0.46, 0.39, 0.24) * max(dot(normal, sun), 0.0) * (1.0 - glow);
    fromEye = point - eye;
    // Looking the shadow up a little off the surface keeps a face from shadowing itself.
    shadowPoint = (worldToShadow * vec4(point + 0.22 * normal + 0.12 * sun, 1)).xyz * 0.5 + 0.5;
    gl_Position = worldToClip * vec4(point, 1);
}
