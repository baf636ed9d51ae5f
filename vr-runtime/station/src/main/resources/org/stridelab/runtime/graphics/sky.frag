uniform vec3 haze;
uniform vec3 sun;
uniform float daylight;

in vec3 direction;

out vec4 pixel;

void main() {
    vec3 towards = normalize(direction);
    float up = 1.0 - max(towards.y, 0.0);
    vec3 colour = mix(vec3(0.24, 0.54, 0.92), haze, up * up * up);
    float fromSun = distance(towards, sun);
    float halo = max(1.0 - fromSun / 0.7, 0.0);
    halo *= halo;
    colour = mix(colour, vec3(1, 0.98, 0.88), max(0.75 * halo * halo, 1.0 - smoothstep(0.036, 0.042, fromSun)));
    // A trace of noise, since a headset shows each step of an 8-bit gradient as a band.
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    pixel = dimmed(vec4(daylight * (colour + noise / 255.0), 1), direction);
}
