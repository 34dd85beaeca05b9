#include "syntax/edi/marked_segment.hpp"

#include <fmt/core.h>

#include <tuple>

#include "syntax/edi/text.hpp"

namespace waybill::edi {
namespace {

constexpr std::size_t context_max_bytes = 50;

/// The sender's own delimiter, unless it is a control byte or was replaced as the segment was decoded.
char delimiter_after(const Segment& segment, std::size_t field) {
  const char sent = segment.text[segment.ends[field]];
  return is_printable(sent) ? sent : std::string_view{"|:^"}[static_cast<std::size_t>(segment.after(field))];
}

std::size_t width_of(const std::string& text) { return count_characters(text).value_or(text.size()); }

}  // namespace

std::string mark(const Segment& segment, Position position) {
  std::string before;
  std::string marked;
  std::string after;
  const auto part_at = [&](Position at) -> std::string& {
    if (position.component == 0) at.component = 0;
    const auto order = std::tie(at.element, at.component) <=> std::tie(position.element, position.component);
    return order < 0 ? before : order == 0 ? marked : after;
  };

  Position at{0, 1};
  part_at(at) += printable(excerpt(segment.name(), context_max_bytes));
  for (std::size_t field = 1; field < segment.field_count && at.element <= standards::positions_max;
       ++field) {
    if (after.size() > context_max_bytes || marked.size() > context_max_bytes ||
        at.component > standards::positions_max) {
      after += "...";
      break;
    }
    const Break next = field == 1 ? Break::element : segment.after(field - 1);
    const bool was_marked = &part_at(at) == &marked;
    at.element += next == Break::element ? 1 : 0;
    at.component = next == Break::component ? at.component + 1 : 1;
    std::string& part = part_at(at);
    (&part == &marked && !was_marked ? before : part) += delimiter_after(segment, field - 1);
    part += printable(excerpt(segment.field(field), context_max_bytes));
  }
  if (before.size() > context_max_bytes) {
    std::size_t cut = before.size() - context_max_bytes;
    while (is_continuation(before[cut])) ++cut;
    before.replace(0, cut, "...");
  }
  return fmt::format("  {}{}{}\n  {}{}\n", before, marked, after, std::string(width_of(before), ' '),
                     std::string(std::max<std::size_t>(width_of(marked), 1), '^'));
}

}  // namespace waybill::edi
