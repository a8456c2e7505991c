#version 330 core

uniform int shape;            // as throng::Shape
uniform float size;           // pixels from nose to tail
uniform float rim;            // pixels of background round each glyph, which part those that overlap
uniform vec3 background;

in vec2 local;
flat in vec3 colour;
out vec4 fragment;

// Each returns the distance to its outline, negative inside, for a glyph of size 1 and y >= 0.
float arrowhead(vec2 p) {
    float side = dot(p - vec2(0.5, 0.0), normalize(vec2(0.33, 1.0)));
    float back = dot(p - vec2(-0.3, 0.0), normalize(vec2(-0.33, -0.2)));
    return max(side, back);
}
float stroke(vec2 p) { return length(vec2(max(abs(p.x) - 0.41, 0.0), p.y)) - 0.09; }
float disc(vec2 p) { return length(p) - 0.25; }
float ring(vec2 p) { return abs(length(p) - 0.45) - 0.05; }

void main() {
    vec2 p = vec2(local.x, abs(local.y)) / size;
    float edge = size * (shape == 0 ? arrowhead(p) : shape == 1 ? stroke(p) : shape == 2 ? disc(p) : ring(p));
    float body = clamp(0.5 - edge, 0.0, 1.0);
    float cover = max(body, 0.6 * clamp(0.5 + rim - edge, 0.0, 1.0));
    fragment = vec4(colour * body + background * (cover - body), cover);
}
