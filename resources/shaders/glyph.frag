#version 330 core

uniform int shape;            // as throng::Shape
uniform float size;           // pixels from nose to tail
uniform float rim;            // pixels of background round each glyph, which part those that overlap
uniform vec3 background;

in vec2 local;
flat in vec3 colour;
flat in float brightness;
out vec4 fragment;

// The distance to the outline, negative inside, for a glyph of size 1 and y >= 0.
float outline(vec2 p) {
    switch (shape) {
        case 0: return max(dot(p - vec2(0.5, 0.0), normalize(vec2(0.33, 1.0))),
                           dot(p - vec2(-0.3, 0.0), normalize(vec2(-0.33, -0.2))));
        case 1: return length(vec2(max(abs(p.x) - 0.41, 0.0), p.y)) - 0.09;
        case 2: return length(p) - 0.25;
        case 3: return abs(length(p) - 0.45) - 0.04;
        case 4: return length(p) - 0.04 - 0.04 * brightness;
        case 5: return max(abs(p.x), p.y) - 0.48;
        case 7: return length(p) - 0.5;
        default: return max(abs(p.x), dot(vec2(abs(p.x), p.y), vec2(0.5, 0.8660254))) - 0.48;
    }
}

void main() {
    vec2 p = vec2(local.x, abs(local.y)) / size;
    float edge = size * outline(p);
    float body = clamp(0.5 - edge, 0.0, 1.0);
    if (shape == 4) {
        float halo = pow(max(0.0, 1.0 - 2.0 * length(p)), 2.5) * brightness * brightness;
        fragment = vec4(colour, 1.0) * max(body, 0.85 * halo);
        return;
    }
    if (shape == 7) {
        // The mark fades out on a disc too small to show it.
        float mark = clamp(0.5 - size * (length(p - vec2(0.25, 0.0)) - 0.11), 0.0, 1.0) * clamp(size / 6.0 - 1.0, 0.0, 0.6);
        fragment = vec4(mix(colour, background, mark), 1.0) * body;
        return;
    }
    // Dots and tiles have no rim: hundreds of dots in one place would darken it.
    float cover = shape == 2 || shape >= 5 ? body : max(body, 0.6 * clamp(0.5 + rim - edge, 0.0, 1.0));
    fragment = vec4(colour * body + background * (cover - body), cover);
}
