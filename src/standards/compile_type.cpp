#include <fmt/core.h>

#include <algorithm>

#include "standards/compiler.hpp"

namespace waybill::standards {
namespace {

constexpr Position level_code{3};  // HL03

Result<std::string_view> tree_key(const Slot& slot, const std::vector<Slot>& neighbours) {
  const auto named =
      std::ranges::find_if(slot.variants, [](const Variant& one) { return !one.new_key.empty(); });
  if (named == slot.variants.end()) return std::string_view{slot.key};
  if (slot.key.ends_with("_loop")) return named->word.line.error("only a later namesake can be named");
  for (const Slot& other : neighbours) {
    const auto clashes = [&](const Variant& one) {
      return !one.new_key.empty() && (one.new_key == named->new_key) != (&other == &slot);
    };
    if (other.key == named->new_key || std::ranges::any_of(other.variants, clashes)) {
      return named->word.line.error("this loop needs one key that no other member of its loop has");
    }
  }
  return named->new_key;
}

}  // namespace

Result<std::shared_ptr<const Type>> Compiler::compile(const FileReader& read, std::string_view name,
                                                      const GuideFile* guide) {
  auto type = std::make_shared<Type>();
  Compiler compiler{*type, TRY(read_declarations(read, name, guide, type->texts_))};
  const Outline& declared = compiler.declarations_.definition;
  if (!declared.heading) return declared.structure->head.error("this structure belongs to no type");
  if (!declared.structure) return declared.heading->head.error("this type has no structure");
  TRY(compiler.identify());
  TRY(compiler.structure());
  TRY(compiler.headings());
  for (const auto& [tag, declaration] : compiler.declarations_.segments)
    type->release_tags_.push_back(to_tag(tag));
  type->tabulate_moves();
  return type;
}

Result<> Compiler::structure() {
  type_.places_.push_back({.loop = true});
  return add_slots(TRY(resolve_slots(declarations_)), 0);
}

Result<> Compiler::add_slots(const std::vector<Slot>& slots, std::uint16_t parent) {
  for (const Slot& slot : slots)
    TRY(add_slot(slot, document::Key{keep(std::string{TRY(tree_key(slot, slots))})}, parent));
  type_.places_[parent].end = static_cast<std::uint16_t>(type_.places_.size());
  return {};
}

Result<> Compiler::add_slot(const Slot& slot, document::Key key, std::uint16_t parent) {
  std::vector<Place>& places = type_.places_;
  std::vector<std::uint16_t> indexes;
  for (const Variant& variant : slot.variants) {
    indexes.push_back(static_cast<std::uint16_t>(places.size()));
    TRY(add_place(slot, variant, parent));
    TRY(add_slots(variant.members, indexes.back()));
  }
  TRY(link_levels(slot, indexes));

  const bool required = slot.required && !is_within(parent, [](const Place& loop) { return !loop.used; });
  const bool due = required || std::ranges::any_of(indexes, [&](std::uint16_t index) {
                     return places[index].required && !places[index].is_sublevel();
                   });
  const Namesakes* const namesakes =
      slot.is_plain() ? nullptr : &type_.namesakes_.emplace_back(Namesakes{indexes, slot.limit, required});
  for (const std::uint16_t index : indexes) {
    Place& place = places[index];
    place.first = indexes.front();
    place.next = static_cast<std::uint16_t>(places.size());
    place.due = due;
    place.key = key;
    place.namesakes = namesakes;
    type_.plain_ = type_.plain_ && namesakes == nullptr && place.used && place.loop_id.empty() &&
                   place.limit.allowed == place.limit.room;
  }
  return {};
}

Result<> Compiler::add_place(const Slot& slot, const Variant& variant, std::uint16_t parent) {
  const Place& loop = type_.places_[parent];
  if (type_.places_.size() == places_max || loop.depth == loop_depth_max) {
    return variant.word.line.error("the structure is too long or too deep");
  }
  // What stands in a forbidden loop would only add faults to that one.
  const bool in_forbidden = is_within(parent, [](const Place& around) { return !around.used; });
  const bool in_level = is_within(parent, [](const Place& around) { return around.hierarchical; });
  Place place{.segment = TRY(narrowed_segment(variant)),
              .limit = variant.limit,
              .parent = parent,
              .depth = static_cast<std::uint8_t>(loop.depth + 1),
              .required = variant.required && variant.used && !in_forbidden,
              .used = variant.used || in_forbidden,
              .loop = slot.loop,
              .array = slot.array,
              .hierarchical = slot.loop && slot.array && variant.tag == "HL" && !in_level,
              .tag = to_tag(variant.tag),
              .loop_id = loop.loop_id};
  place.qualifier = TRY(qualifier(variant, *place.segment));
  if (!variant.label.empty()) {
    std::string label{variant.label};
    std::ranges::replace(label, '-', ' ');
    place.label = keep(std::move(label));
    const bool numbered = place.label.front() >= '0' && place.label.front() <= '9';
    if (slot.loop && numbered) place.loop_id = place.label.substr(0, place.label.find(' '));
  }
  type_.places_.push_back(std::move(place));
  return {};
}

Result<Qualifier> Compiler::qualifier(const Variant& variant, const Segment& segment) {
  if (!variant.is_qualified()) return Qualifier{};
  const Word& word = variant.word;
  Position position = variant.tag == "HL" ? level_code : Position{1};
  if (word.name.substr(0, word.name.find('_')) != variant.tag)
    position = TRY(locate(word.line, word.name)).position;
  if (position.element > segment.elements.size()) return word.error("has no element to hold a qualifier");
  if (element_at(segment, position).type == ValueType::composite) position.component = 1;
  return Qualifier{position, TRY(code_set(word.line, word.codes))};
}

Result<> Compiler::link_levels(const Slot& slot, const std::vector<std::uint16_t>& levels) {
  std::vector<Place>& places = type_.places_;
  for (std::size_t at = 0; at < levels.size(); ++at) {
    const Variant& variant = slot.variants[at];
    Place& level = places[levels[at]];
    if (!variant.under.empty() && (!level.hierarchical || levels.size() > levels_max)) {
      return variant.word.error(
          fmt::format("has \"under\", which is for up to {} HL levels side by side", levels_max));
    }
    for (const std::string_view code : variant.under) {
      const auto parent = std::ranges::find_if(levels, [&](std::uint16_t index) {
        const CodeSet* const codes = places[index].qualifier.codes;
        return codes != nullptr && std::ranges::count(codes->listed(), code) != 0;
      });
      if (parent == levels.end() && code != "top") {
        return variant.word.error(fmt::format("is under {}, but there is no loop HL={}", code, code));
      }
      level.under.push_back(code == "top" ? 0 : *parent);
    }
  }
  return {};
}

/// Whether the loop `place`, or one around it, passes the test.
bool Compiler::is_within(std::uint16_t place, bool (*test)(const Place&)) const {
  for (; place != 0; place = type_.places_[place].parent) {
    if (test(type_.places_[place])) return true;
  }
  return false;
}

}  // namespace waybill::standards
