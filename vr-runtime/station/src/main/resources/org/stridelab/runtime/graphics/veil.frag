uniform float darkness;

out vec4 pixel;

void main() {
    pixel = vec4(0.05, 0.09, 0.14, 1) * darkness;
}
