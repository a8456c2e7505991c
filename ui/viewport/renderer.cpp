#include "viewport/renderer.hpp"

#include "painting/glyph_sizes.hpp"
#include "viewport/specks.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace throng::ui {
namespace {

constexpr double selection_pixels = 32;

/// What one layer may cost, for some 20 frames a second.
struct Budget {
    double glyphs;
    /// Of a crowd that has more than that, whose steps need the processor too.
    double glyphs_of_large_crowd;
    double pixels;
};
constexpr Budget software_budget{20'000, 5000, 8e6};
constexpr Budget hardware_budget{2'000'000, 2'000'000, 5e8};

using Rgb = std::array<float, 3>;

Rgb rgb(const QColor& colour) {
    return {colour.redF(), colour.greenF(), colour.blueF()};
}

/// Each item is read as floats: four for the first attribute, and the rest for the second.
template <class Item>
void draw_instances(std::span<const Item> items) {
    constexpr std::size_t first_bytes = 4 * sizeof(float);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size_bytes()), items.data(),
                 GL_STREAM_DRAW);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(Item), nullptr);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const auto* const second = reinterpret_cast<const void*>(first_bytes);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(1, (sizeof(Item) - first_bytes) / sizeof(float), GL_FLOAT, GL_FALSE,
                          sizeof(Item), second);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(items.size()));
}

/// Half the box round a glyph of size 1, as glyph.frag shapes it.
Vec2 half_box(Shape shape) {
    switch (shape) {
        case Shape::Triangle: return {0.55, 0.35};
        case Shape::Stroke: return {0.5, 0.1};
        case Shape::Dot: return {0.25, 0.25};
        case Shape::Hexagon: return {0.5, 0.58};
        case Shape::Ring:
        case Shape::Glow:
        case Shape::Disc:
        case Shape::Square: break;
    }
    return {0.5, 0.5};
}

/// In the device's pixels.
struct Footprint {
    Footprint(const Glyphs& glyphs, const Projection& projection, double pixel_ratio)
        : size(glyph_pixels(glyphs, projection) * pixel_ratio),
          rim(rim_pixels(size, pixel_ratio)),
          half_extent(half_box(glyphs.shape) * size + Vec2{1, 1} * (rim + 0.5)) {}

    double size;
    double rim;
    Vec2 half_extent;
};

}  // namespace

struct Renderer::Pass {
    Projection projection;
    const Theme& theme;
    double pixel_ratio;
    Palette tones;

    Palette palette_for(Ink ink) const {
        if (ink == Ink::Keyed) return palette_of(theme, ColourMap::Categories);
        Palette palette = tones;
        if (ink != Ink::Toned) palette.fill(theme.colour_of(ink));
        return palette;
    }
};

Renderer::Renderer() {
    glGenTextures(1, &texture_);
    glGenVertexArrays(1, &vertex_array_);
    glGenBuffers(1, &buffer_);
    glBindVertexArray(vertex_array_);
    for (const GLuint attribute : {0, 1}) glVertexAttribDivisor(attribute, 1);
    glEnableVertexAttribArray(0);
    glBindVertexArray(0);
    const QByteArray device =
        QByteArray(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).toLower();
    in_software_ =
        device.contains("llvmpipe") || device.contains("soft") || device.contains("swiftshader");
}

Renderer::~Renderer() {
    glDeleteTextures(1, &texture_);
    glDeleteBuffers(1, &buffer_);
    glDeleteVertexArrays(1, &vertex_array_);
}

void Renderer::clear(const Theme& theme) {
    const auto [red, green, blue] = rgb(theme.canvas);
    glDisable(GL_SCISSOR_TEST);
    glClearColor(red, green, blue, 1);
    glStencilMask(0xFF);
    glClear(GL_COLOR_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

double Renderer::draw(const Frame& frame, const PaneLayout& layout, std::optional<Vec2> selected,
                      const Theme& theme, Target target) {
    const ColourMap map = frame.legend ? frame.legend->map : ColourMap::Sequential;
    Pass pass{layout.main, theme, target.pixel_ratio, palette_of(theme, map)};
    pass.projection.centre -= frame.origin;

    glDisable(GL_STENCIL_TEST);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    // Alpha is left at 1, or the desktop would show through the window.
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);

    const auto on_device = [&](double pixels) {
        return static_cast<GLsizei>(std::lround(pixels * target.pixel_ratio));
    };
    const auto aim_at = [&](const Projection& part) {
        glViewport(on_device(part.corner.x),
                   on_device(target.pixels.y - part.corner.y - part.pixels.y),
                   on_device(part.pixels.x), on_device(part.pixels.y));
    };
    aim_at(layout.main);
    if (!frame.enclosed) draw_glyphs(pass, Ink::Faint, ground_dots(pass.projection));
    const double share_drawn = draw_layers(pass, frame.layers);
    if (selected)
        draw_glyphs(pass, Ink::Highlight,
                    {Shape::Ring,
                     static_cast<float>(selection_pixels / pass.projection.scale),
                     {{frame.spot(*selected)}}});
    if (frame.inset && layout.inset) {
        pass.projection = *layout.inset;
        aim_at(pass.projection);
        draw_layers(pass, frame.inset->layers);
    }
    glBindVertexArray(0);
    return share_drawn;
}

double Renderer::draw_layers(const Pass& pass, std::span<const Layer> layers) {
    double share_drawn = 1;
    for (const Layer& layer : layers) {
        if (const auto* const lines = std::get_if<Lines>(&layer.content)) {
            draw_lines(pass, layer.ink, *lines);
        } else if (const auto* const areas = std::get_if<Areas>(&layer.content)) {
            draw_areas(pass, layer.ink, *areas);
        } else {
            share_drawn = std::min(share_drawn,
                                   draw_glyphs(pass, layer.ink, std::get<Glyphs>(layer.content)));
        }
    }
    return share_drawn;
}

void Renderer::use(const ShaderProgram& program, const Pass& pass, Ink ink) {
    program.use();
    program.set("centre", pass.projection.centre);
    program.set("scale", pass.projection.scale * pass.pixel_ratio);
    program.set("half_view", pass.projection.pixels * (pass.pixel_ratio / 2));
    std::array<Rgb, palette_size> palette{};
    std::ranges::transform(pass.palette_for(ink), palette.begin(), rgb);
    glUniform3fv(program.location_of("palette"), palette_size, palette.front().data());
}

void Renderer::draw_lines(const Pass& pass, Ink ink, const Lines& lines) const {
    use(line_program_, pass, ink);
    line_program_.set("half_width", line_pixels(lines, pass.projection) * pass.pixel_ratio / 2);
    draw_instances<LinePiece>(lines.items);
}

/// Each ring is a fan of triangles, which add to the stencil or take from it by the way that they
/// wind. Drawn again, they fill whatever is left above zero, and clear it as they go.
void Renderer::draw_areas(const Pass& pass, Ink ink, const Areas& areas) const {
    if (areas.corners.empty()) return;
    use(area_program_, pass, ink);
    area_program_.set("opacity", areas.opacity);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(areas.corners).size_bytes()),
                 areas.corners.data(), GL_STREAM_DRAW);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Spot), nullptr);
    glVertexAttribDivisor(0, 0);
    // It may have no buffer yet, or point beyond this one, and a strict driver then draws nothing.
    glDisableVertexAttribArray(1);
    std::vector<GLint> firsts(areas.ring_sizes.size());
    std::exclusive_scan(areas.ring_sizes.begin(), areas.ring_sizes.end(), firsts.begin(), 0);
    const auto draw_fans = [&] {
        glMultiDrawArrays(GL_TRIANGLE_FAN, firsts.data(), areas.ring_sizes.data(),
                          static_cast<GLsizei>(firsts.size()));
    };

    glEnable(GL_STENCIL_TEST);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glStencilFunc(GL_ALWAYS, 0, 0xFF);
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, GL_INCR_WRAP);
    glStencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, GL_DECR_WRAP);
    draw_fans();
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glStencilFunc(GL_NOTEQUAL, 0, 0xFF);
    glStencilOp(GL_KEEP, GL_KEEP, GL_ZERO);
    draw_fans();
    glDisable(GL_STENCIL_TEST);
    glVertexAttribDivisor(0, 1);
}

void Renderer::draw_shapes(const Pass& pass, Ink ink, const Glyphs& glyphs,
                           std::span<const Glyph> items) const {
    const Footprint footprint(glyphs, pass.projection, pass.pixel_ratio);
    use(glyph_program_, pass, ink);
    glUniform1i(glyph_program_.location_of("shape"), static_cast<int>(glyphs.shape));
    glUniform3fv(glyph_program_.location_of("background"), 1, rgb(pass.theme.canvas).data());
    glyph_program_.set("size", footprint.size);
    glyph_program_.set("rim", footprint.rim);
    glyph_program_.set("half_extent", footprint.half_extent);
    draw_instances(items);
}

void Renderer::draw_specks(const Pass& pass, Ink ink, const Glyphs& glyphs) {
    std::array<QRgb, palette_size> palette{};
    std::ranges::transform(pass.palette_for(ink), palette.begin(), &QColor::rgb);
    Projection on_device = pass.projection;
    on_device.scale *= pass.pixel_ratio;
    on_device.pixels = on_device.pixels * pass.pixel_ratio;
    paint_specks(glyphs, on_device, palette, specks_);

    picture_program_.use();
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture_);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, specks_.width(), specks_.height(), 0, GL_BGRA,
                 GL_UNSIGNED_INT_8_8_8_8_REV, specks_.constBits());
    // Any one instance will do, since the shader reads none of it.
    draw_instances(std::span(glyphs.items).first(1));
}

double Renderer::draw_glyphs(const Pass& pass, Ink ink, const Glyphs& glyphs) {
    const Budget budget = in_software_ ? software_budget : hardware_budget;
    const auto count = static_cast<double>(glyphs.items.size());
    const double most = count > budget.glyphs ? budget.glyphs_of_large_crowd : budget.glyphs;
    const Vec2 box = Footprint(glyphs, pass.projection, pass.pixel_ratio).half_extent * 2;
    const double affordable = std::clamp(budget.pixels / (box.x * box.y), 64.0, most);
    if (count <= affordable) {
        draw_shapes(pass, ink, glyphs, glyphs.items);
        return 1;
    }

    const Rect view = pass.projection.visible().grown(glyphs.size);
    const auto in_view = [&](const Glyph& glyph) { return view.contains(glyph.position.point()); };
    const auto visible = static_cast<double>(std::ranges::count_if(glyphs.items, in_view));
    const double side = speck_pixels(glyphs, pass.projection.scale * pass.pixel_ratio);
    if (visible > most && visible * side * side <= budget.pixels) {
        draw_specks(pass, ink, glyphs);
        return 1;
    }

    // Thinning by id keeps the same agents in the picture from one frame to the next.
    const auto stride = static_cast<std::size_t>(std::max(1.0, std::ceil(visible / affordable)));
    chosen_.clear();
    for (std::size_t id = 0; id < glyphs.items.size(); id += stride) {
        if (in_view(glyphs.items[id])) chosen_.push_back(glyphs.items[id]);
    }
    draw_shapes(pass, ink, glyphs, chosen_);
    return 1.0 / static_cast<double>(stride);
}

}  // namespace throng::ui
