#include "standards/definition.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace waybill::standards {

CodeSet::CodeSet(const std::vector<std::string_view>& codes)
    : slots_(std::bit_ceil(4 * codes.size() + 1)), listed_{codes} {
  for (const std::string_view code : codes) {
    std::uint64_t word = 0;
    if (code.size() > sizeof word) {
      long_codes_.push_back(code);
    } else {
      std::memcpy(&word, code.data(), code.size());
      slots_[slot_of(word)] = word;
    }
  }
  std::ranges::sort(long_codes_);
}

bool CodeSet::contains_long(std::string_view code) const {
  return std::ranges::binary_search(long_codes_, code);
}

const Element& element_at(const Segment& segment, Position position) {
  const Element& element = segment.elements[position.element - 1];
  return position.component == 0 ? element : element.components.elements[position.component - 1];
}

std::string qualifier_text(const Place& place) {
  const auto [position, codes] = place.qualifier;
  if (codes == nullptr) return {};
  return fmt::format("{}={}", element_at(*place.segment, position).key.name(),
                     fmt::join(codes->listed(), ","));
}

const Segment* Type::segment(Tag tag) const {
  const std::uint16_t column = use(tag).column;
  return column == 0 ? nullptr : &segments_[column - 1];
}

bool Type::release_has(Tag tag) const { return std::ranges::find(release_tags_, tag) != release_tags_.end(); }

std::vector<std::uint16_t> Type::places_after(std::uint16_t from) const {
  std::vector<std::uint16_t> found;
  const auto add_members = [&](std::uint16_t first, std::uint16_t loop) {
    for (std::uint16_t at = first; at < places_[loop].end; at = places_[at].next) found.push_back(at);
  };
  add_members(from + 1, from);
  for (std::uint16_t at = from; at != 0; at = places_[at].parent)
    add_members(places_[at].first, places_[at].parent);
  return found;
}

void Type::tabulate_moves() {
  column_count_ = segments_.size() + 1;
  moves_.assign(places_.size() * column_count_, 0);
  for (std::size_t from = 0; from < places_.size(); ++from) {
    places_[from].may_end = true;
    for (const std::uint16_t to : places_after(static_cast<std::uint16_t>(from))) {
      const Place& place = places_[to];
      std::uint16_t& move = moves_[from * column_count_ + use(place.tag).column];
      if (move == 0 && (to > from || place.array)) move = to;
      if (to > from && place.due) {
        places_[from].may_end = false;
        break;
      }
    }
  }
}

}  // namespace waybill::standards
