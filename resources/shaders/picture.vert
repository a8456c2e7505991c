out vec2 place;               // from (0, 0) at the top left of the view to (1, 1)

void main() {
    place = 0.5 + vec2(0.5, -0.5) * corner();
    gl_Position = vec4(corner(), 0.0, 1.0);
}
