uniform float half_width;     // pixels

layout(location = 0) in vec4 ends;
layout(location = 1) in vec3 opacities_and_tone;

out float across;             // pixels from the middle of the line
out float opacity;
flat out vec3 colour;

void main() {
    vec2 from = to_pixels(ends.xy);
    vec2 to = to_pixels(ends.zw);
    vec2 along = (to - from) / max(distance(from, to), 1e-6);
    bool at_end = corner().x > 0.0;
    across = corner().y * (half_width + 0.5);
    opacity = at_end ? opacities_and_tone.y : opacities_and_tone.x;
    colour = colour_at(opacities_and_tone.z);
    gl_Position = to_clip((at_end ? to : from) + across * vec2(-along.y, along.x));
}
