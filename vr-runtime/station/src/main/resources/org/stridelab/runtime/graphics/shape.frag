uniform sampler2DShadow shadows;
uniform float shadowFadeFromM;
uniform float shadowFadeToM;
uniform float shadowTexel;
uniform vec3 haze;
uniform float sightM;
uniform float inSky;

in vec3 fromEye;
in vec3 shadowPoint;
flat in vec4 shaded;
flat in vec3 sunlight;

out vec4 pixel;

float litAt(float x, float y) {
    return textureLod(shadows, shadowPoint + shadowTexel * vec3(x, y, 0), 0.0);
}

void main() {
    float distanceM = length(fromEye);
    float lit = 1.0;
    if (distanceM < shadowFadeToM && sunlight != vec3(0)) {
        lit = 0.25 * (litAt(0.6, 0.24) + litAt(-0.6, -0.24) + litAt(-0.24, 0.6) + litAt(0.24, -0.6));
        lit = mix(lit, 1.0, smoothstep(shadowFadeFromM, shadowFadeToM, distanceM));
    }
    float clearness = 1.0 - clamp((distanceM - 25.0) / (sightM - 25.0), 0.0, 1.0);
    clearness = inSky > 0.0 ? smoothstep(-10.0, 130.0, fromEye.y) : clearness * sqrt(clearness);
    pixel = dimmed(vec4(mix(haze, shaded.rgb + lit * sunlight, clearness), 1) * shaded.a, fromEye);
}
