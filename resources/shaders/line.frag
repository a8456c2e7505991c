#version 330 core

uniform float half_width;

in float across;
in float opacity;
flat in vec3 colour;
out vec4 fragment;

void main() {
    fragment = vec4(colour, 1.0) * opacity * clamp(half_width + 0.5 - abs(across), 0.0, 1.0);
}
