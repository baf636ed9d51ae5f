uniform sampler2D picture;

in vec2 onPicture;
in vec3 fromEye;
flat in vec4 shade;

out vec4 pixel;

void main() {
    // The bias takes a finer level of detail, which keeps text sharp.
    pixel = dimmed(texture(picture, onPicture, -0.6).bgra * shade, fromEye);
}
