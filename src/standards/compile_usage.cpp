// Narrows a segment's elements for one place.
#include <fmt/core.h>

#include <algorithm>

#include "standards/compiler.hpp"

namespace waybill::standards {

Result<const Segment*> Compiler::narrowed_segment(const Variant& variant) {
  const Segment* const standard = TRY(segment(variant.word.line, variant.tag));
  if (variant.usage.empty()) return standard;
  std::vector<std::string_view> texts{variant.tag};
  for (const Word& word : variant.usage) texts.push_back(word.text);
  const Segment*& known = narrowed_[std::move(texts)];
  if (known != nullptr) return known;
  Segment& copy = type_.narrowed_segments_.emplace_back(*standard);
  for (const Word& word : variant.usage) TRY(narrow_range(copy, word.name, word));
  return known = &copy;
}

/// `range` is `03`, `03..07` or `10..`, and may go on to components: `02..12_1`.
Result<> Compiler::narrow_range(Parts& list, std::string_view range, const Word& word) {
  const std::size_t count = list.elements.size();
  const std::size_t first = take_number(range).value_or(0);
  // One release's segment may end where another's goes on, so a range to the end may be empty.
  if (word.forbidden && count != 0 && first > count && range == "..") return {};
  const std::size_t last = take(range, "..") ? take_number(range).value_or(count) : first;
  const bool components = take(range, "_");
  if (first == 0 || first > last || last > count || (!components && !range.empty())) {
    return word.error("names no element of its segment");
  }
  for (std::size_t position = first; position <= last; ++position) {
    TRY(components ? narrow_range(list.elements[position - 1].components, range, word)
                   : narrow(list, position, word));
  }
  return {};
}

Result<> Compiler::narrow(Parts& list, std::size_t position, const Word& word) {
  Element& element = list.elements[position - 1];
  const PositionSet bit = PositionSet{1} << position;
  list.unused = word.forbidden ? list.unused | bit : list.unused & ~bit;
  list.required = word.forbidden ? list.required & ~bit : list.required | (word.required ? bit : 0);
  if (element.type == ValueType::composite && !(word.codes.empty() && word.length.empty())) {
    return word.error(fmt::format("is a composite; name a component, such as {:02}_1", position));
  }
  if (word.forbidden && !word.codes.empty()) return word.error("cannot forbid codes; list those allowed");
  if (!word.codes.empty()) element.codes = TRY(code_set(word.line, word.codes));
  if (!word.length.empty() && !set_length(element, word.length)) return word.error("has no sound length");
  if (word.repeat_max > 1U && !element.array) return word.error("does not repeat in the standard");
  element.repeat_max = word.repeat_max.value_or(element.repeat_max);
  if (!word.label.empty()) {
    element.label = word.label;
    std::ranges::replace(element.label, '-', ' ');
  }
  return {};
}

Result<const CodeSet*> Compiler::code_set(const Line& line, std::string_view codes) {
  const CodeSet*& known = written_code_sets_[codes];
  if (known != nullptr) return known;
  std::vector<std::string_view> all;
  for (std::string_view code : split_at_commas(codes)) {
    if (code.empty()) return line.error(fmt::format("\"{}\" has an empty code", codes));
    if (!take(code, "@")) {
      all.push_back(code);
      continue;
    }
    const auto list = declarations_.lists.find(code);
    if (list == declarations_.lists.end()) return line.error(fmt::format("there is no list {}", code));
    for (const Line& listing : list->second.body) std::ranges::copy(listing.words(), std::back_inserter(all));
  }
  return known = &type_.code_sets_.emplace_back(all);
}

}  // namespace waybill::standards
