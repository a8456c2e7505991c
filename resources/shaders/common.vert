#version 330 core

uniform vec2 centre;          // world units
uniform float scale;          // pixels in a world unit
uniform vec2 half_view;       // pixels
uniform vec3 palette[128];

vec2 to_pixels(vec2 world) { return (world - centre) * scale; }
vec4 to_clip(vec2 pixels) { return vec4(pixels / half_view, 0.0, 1.0); }
vec3 colour_at(float tone) { return palette[clamp(int(tone * 127.0 + 0.5), 0, 127)]; }

// Each instance is a strip of four vertices: (-1, -1), (1, -1), (-1, 1), (1, 1).
vec2 corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0; }
