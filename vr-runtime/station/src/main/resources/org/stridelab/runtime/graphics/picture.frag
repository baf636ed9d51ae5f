uniform sampler2D picture;

in vec2 onPicture;
flat in vec4 shade;

out vec4 pixel;

void main() {
    // The bias takes a finer level of detail, which keeps text sharp.
    pixel = texture(picture, onPicture, -0.6) * shade;
}
