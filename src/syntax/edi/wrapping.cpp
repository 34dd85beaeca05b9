#include "syntax/edi/wrapping.hpp"

#include <algorithm>
#include <array>

namespace waybill::edi {
namespace {

constexpr std::size_t head_max_bytes = 320;
constexpr std::size_t isa_bytes = 106;
/// At these, even one cut line passes for wrapping. Any other width has to show in most lines.
constexpr std::array<std::size_t, 7> customary_widths{80, 128, 132, 256, 512, 1024, 2048};

struct Line {
  std::size_t bytes;
  std::size_t characters;
  bool cuts_segment;

  [[nodiscard]] bool fills(std::size_t width) const { return bytes == width || characters == width; }
};

/// The lines that are not empty and that end in a line break.
std::vector<Line> split_lines(std::string_view sample, std::string_view terminator) {
  std::vector<Line> lines;
  if (sample.find('\n') == std::string_view::npos && sample.find('\r') == std::string_view::npos)
    return lines;
  for (;;) {
    const auto end = std::ranges::find_if(sample, is_line_break);
    if (end == sample.end()) return lines;
    const std::string_view line{sample.begin(), end};
    sample.remove_prefix(line.size() + 1);
    if (line.empty()) continue;
    const std::size_t characters = line.size() - std::ranges::count_if(line, is_continuation);
    const std::string_view content = line.substr(0, line.find_last_not_of(" \t") + 1);
    lines.push_back({line.size(), characters, !content.ends_with(terminator)});
  }
}

bool is_wrapped_at(const std::vector<Line>& lines, std::size_t width, std::size_t width_before) {
  const auto fills = [&](const Line& line) { return line.fills(width); };
  if (std::ranges::any_of(lines, [&](const Line& line) { return line.characters > width; })) return false;
  if (width == width_before) return true;
  if (std::ranges::none_of(lines, [&](const Line& line) { return fills(line) && line.cuts_segment; })) {
    return false;
  }
  const auto full = static_cast<std::size_t>(std::ranges::count_if(lines, fills));
  return std::ranges::count(customary_widths, width) > 0 || (full > 1 && 2 * full >= lines.size());
}

}  // namespace

void Wrapping::detect(std::string_view sample, const Delimiters& delimiters) {
  const std::size_t width_before = width_;
  *this = {};
  if (delimiters.ends_with_lines()) return;
  std::vector<Line> lines = split_lines(sample, delimiters.terminator);
  if (lines.empty()) return;
  // Some programs that fold long segments leave the ISA whole.
  if (lines.size() > 2 && lines[0].bytes == isa_bytes && !lines[0].cuts_segment &&
      lines[1].bytes < isa_bytes) {
    lines.erase(lines.begin());
  }
  for (const std::size_t width : {std::ranges::max(lines, {}, &Line::bytes).bytes,
                                  std::ranges::max(lines, {}, &Line::characters).characters, width_before}) {
    if (width == 0 || !is_wrapped_at(lines, width, width_before)) continue;
    width_ = width;
    // An interchange can start in the middle of a line.
    column_bytes_ = width - std::min(width, lines.front().bytes);
    column_characters_ = width - lines.front().characters;
    return;
  }
}

bool Wrapping::advance(char byte) {
  if (!is_line_break(byte)) {
    ++column_bytes_;
    column_characters_ += is_continuation(byte) ? 0 : 1;
    dropped_return_ = false;
    return false;
  }
  const bool dropped = column_bytes_ == width_ || column_characters_ == width_ || dropped_return_;
  column_bytes_ = column_characters_ = 0;
  dropped_return_ = dropped && byte == '\r';
  return dropped;
}

Head::Head(std::string_view sample) {
  sources_.reserve(head_max_bytes + 1);
  std::size_t at = 0;
  for (; at < sample.size() && text_.size() < head_max_bytes; ++at) {
    if (is_line_break(sample[at])) continue;
    text_ += sample[at];
    sources_.push_back(at);
  }
  sources_.push_back(at);
}

}  // namespace waybill::edi
