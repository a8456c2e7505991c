layout(location = 0) in vec2 position;

flat out vec3 colour;

void main() {
    colour = colour_at(0.0);
    gl_Position = to_clip(to_pixels(position));
}
