uniform vec2 half_extent;     // pixels, with room for the smooth edge

layout(location = 0) in vec4 position_and_heading;
layout(location = 1) in float tone;

out vec2 local;               // pixels from the middle, with x along the heading
flat out vec3 colour;
flat out float brightness;

void main() {
    vec2 ahead = position_and_heading.zw;
    local = corner() * half_extent;
    colour = colour_at(tone);
    brightness = tone;
    gl_Position = to_clip(to_pixels(position_and_heading.xy) + local.x * ahead + local.y * vec2(-ahead.y, ahead.x));
}
