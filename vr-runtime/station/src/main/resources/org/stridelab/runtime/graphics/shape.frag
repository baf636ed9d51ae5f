uniform sampler2DShadow shadows;
uniform vec2 shadowFadeM;
uniform vec3 haze;
uniform float sightM;
uniform bool inSky;

in vec3 fromEye;
in vec3 shadowPoint;
flat in vec4 shaded;
flat in vec3 sunlight;

out vec4 pixel;

void main() {
    float distanceM = length(fromEye);
    float lit = 1.0;
    if (distanceM < shadowFadeM.y) {
        vec2 offset = 0.6 / vec2(textureSize(shadows, 0));
        lit = 0.25 * (texture(shadows, shadowPoint + vec3(offset.x, 0.4 * offset.y, 0))
                + texture(shadows, shadowPoint - vec3(offset.x, 0.4 * offset.y, 0))
                + texture(shadows, shadowPoint + vec3(-0.4 * offset.x, offset.y, 0))
                + texture(shadows, shadowPoint - vec3(-0.4 * offset.x, offset.y, 0)));
        lit = mix(lit, 1.0, smoothstep(shadowFadeM.x, shadowFadeM.y, distanceM));
    }
    float clearness = inSky ? smoothstep(-10.0, 130.0, fromEye.y) : 1.0 - clamp((distanceM - 25.0) / (sightM - 25.0), 0.0, 1.0);
    vec3 colour = mix(haze, shaded.rgb + lit * sunlight, inSky ? clearness : clearness * sqrt(clearness));
    pixel = vec4(colour, 1) * shaded.a;
}
