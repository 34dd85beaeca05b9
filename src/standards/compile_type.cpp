#include <fmt/core.h>

#include <algorithm>

#include "standards/compiler.hpp"

namespace waybill::standards {
namespace {

constexpr std::size_t places_max = 10'000;

std::optional<Position> position_of(const Segment& segment, std::string_view name) {
  for (std::size_t at = 0; at < segment.elements.size(); ++at) {
    const Element& element = segment.elements[at];
    const auto position = static_cast<std::uint16_t>(at + 1);
    if (element.key.name() == name) return Position{position, 1};
    const auto& components = element.components.elements;
    const auto found = std::ranges::find(components, document::Key{name}, &Element::key);
    if (found != components.end()) {
      return Position{position, static_cast<std::uint16_t>(found - components.begin() + 1)};
    }
  }
  return std::nullopt;
}

}  // namespace

Result<std::unique_ptr<const Type>> Compiler::compile(const FileReader& read, std::string_view name) {
  auto type = std::make_unique<Type>();
  Compiler compiler{*type, TRY(read_declarations(read, name, type->texts_))};
  const Declarations& declared = compiler.declarations_;
  if (!declared.type) return declared.structure->head.error("this structure belongs to no type");
  if (!declared.structure) return declared.type->head.error("this type has no structure");
  TRY(compiler.structure(*declared.structure));
  TRY(compiler.heading(*declared.type));
  for (const auto& [tag, declaration] : declared.segments) type->release_tags_.push_back(to_tag(tag));
  type->tabulate_moves();
  return type;
}

Result<> Compiler::structure(const Declaration& declaration) {
  struct OpenLoop {
    std::uint16_t place;
    std::size_t indent;
    std::size_t member_indent = 0;
  };
  type_.places_.push_back({.end = 1, .loop = true});
  std::vector<OpenLoop> open{{0, 0}};
  for (const Line& line : declaration.body) {
    while (line.indent <= open.back().indent) open.pop_back();
    OpenLoop& loop = open.back();
    if (loop.member_indent == 0) loop.member_indent = line.indent;
    if (line.indent != loop.member_indent) return line.error("this line is not indented like its neighbours");
    const auto first = static_cast<std::uint16_t>(type_.places_.size());
    TRY(add_line(line, loop.place));
    if (type_.places_[first].loop) open.push_back({first, line.indent});
  }
  return {};
}

Result<> Compiler::add_line(const Line& line, std::uint16_t parent) {
  const auto words = line.words();
  if (words.front() == "loop") {
    if (words.size() != 2) return line.error("a loop's line names its first segment and nothing else");
    return add_place(line, words[1], parent, true);
  }
  for (const std::string_view word : words) TRY(add_place(line, word, parent, false));
  return {};
}

Result<> Compiler::add_place(const Line& line, std::string_view word, std::uint16_t parent, bool loop) {
  std::vector<Place>& places = type_.places_;
  const Reference reference = TRY(parse_reference(line, word));
  if (reference.copies != 1 || !reference.label.empty()) {
    return line.error(fmt::format("\"{}\" is not of the form TAG!*5", word));
  }
  if (places.size() == places_max || places[parent].depth == loop_depth_max) {
    return line.error("the structure is too long or too deep");
  }
  const auto end = static_cast<std::uint16_t>(places.size() + 1);
  places.push_back({.segment = TRY(segment(line, reference.name)),
                    .repeat_max = reference.repeat_max,
                    .parent = parent,
                    .end = end,
                    .depth = static_cast<std::uint8_t>(places[parent].depth + 1),
                    .required = reference.required,
                    .loop = loop,
                    .hierarchical = loop && reference.name == "HL" && reference.repeat_max > 1,
                    .key = place_key(reference.name, parent, loop)});
  for (std::uint16_t at = parent; places[at].end != end; at = places[at].parent) places[at].end = end;
  return {};
}

document::Key Compiler::place_key(std::string_view tag, std::uint16_t parent, bool loop) {
  const std::vector<Place>& places = type_.places_;
  int namesakes = !loop && parent != 0 && places[parent].segment->key.name() == tag ? 1 : 0;
  for (std::size_t at = parent + 1U; at < places.size(); at = places[at].end) {
    if (places[at].loop == loop && places[at].segment->key.name() == tag) ++namesakes;
  }
  const std::string name = fmt::format("{}{}", tag, loop ? "_loop" : "");
  return document::Key{keep(namesakes == 0 ? name : fmt::format("{}_{}", name, namesakes + 1))};
}

Result<> Compiler::heading(const Declaration& declaration) {
  const auto head = declaration.head.words();
  if (head.size() < 3) return declaration.head.error("a type needs an id and a subject");
  type_.subject_ = declaration.head.from(head[2]);
  for (const Line& line : declaration.body) {
    const auto words = line.words();
    if (words.front() == "group" && words.size() == 2) {
      type_.group_ = words[1];
    } else {
      TRY(add_key(line));
    }
  }
  return {};
}

Result<> Compiler::add_key(const Line& line) {
  const auto words = line.words();
  const bool conditional = words.size() == 5 && words[3] == "when" && words[4].find('=') != std::string::npos;
  if (words.front() != "key" || (words.size() != 3 && !conditional)) {
    return line.error("expected \"group CODE\" or \"key KIND ELEMENT [when ELEMENT=CODE]\"");
  }
  KeySource key{.kind = words[1]};
  key.value = TRY(locate(line, words[2], key.tag));
  if (conditional) {
    const std::size_t equals = words[4].find('=');
    Tag tag = 0;
    key.qualifier = TRY(locate(line, words[4].substr(0, equals), tag));
    key.qualifier_code = words[4].substr(equals + 1);
    if (tag != key.tag) return line.error("a key and its condition must be in one segment");
  }
  type_.uses_[type_.slot_of(key.tag)].holds_key = true;
  type_.keys_.push_back(key);
  return {};
}

Result<Position> Compiler::locate(const Line& line, std::string_view name, Tag& tag) const {
  for (const Segment& candidate : type_.segments_) {
    if (!name.starts_with(candidate.key.name())) continue;
    tag = to_tag(candidate.key.name());
    if (const auto position = position_of(candidate, name)) return *position;
  }
  return line.error(fmt::format("this type has no element {}", name));
}

}  // namespace waybill::standards
