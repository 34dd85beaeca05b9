#include "standards/import/pyx12_map.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "standards/definition.hpp"

namespace waybill::standards::import {
namespace {

Result<> widen(const Pyx12File& map, pugi::xml_node holder, DraftLayout& layout, Dictionary& dictionary) {
  const std::vector<pugi::xml_node> parts = parts_of(holder);
  for (std::size_t at = 0; at < parts.size(); ++at) {
    const SourceLine line = map.line(parts[at]);
    const std::string number{property(parts[at], "data_ele")};
    if (parse_number<std::size_t>(property(parts[at], "seq")) != at + 1) {
      return line.error(fmt::format("expected the element whose seq is {}", at + 1));
    }
    if (!is_run(number, capitals_and_digits, 1, 6))
      return line.error(fmt::format("{} is not a data_ele", quote(number)));
    if (at == layout.parts.size()) layout.parts.push_back({number});
    DraftPart& part = layout.parts[at];
    if (part.number != number) {
      return line.error(fmt::format("this is element {} here, but {} further up", number, part.number));
    }
    part.repeat_max = std::max(part.repeat_max, TRY(map.repeats(parts[at], "repeat")));
    if (std::string_view{parts[at].name()} != "composite") continue;
    if (std::string_view{holder.name()} == "composite") return line.error("a composite cannot hold another");
    DraftLayout& composite = dictionary.composites[number];
    if (composite.line.number == 0) composite = {line, to_label(property(parts[at], "name"))};
    TRY(widen(map, parts[at], composite, dictionary));
  }
  return {};
}

}  // namespace

Result<std::unique_ptr<Pyx12File>> Pyx12File::parse(const SourceFile& file) {
  auto parsed = std::make_unique<Pyx12File>();
  parsed->name_ = file.name;
  for (std::ptrdiff_t at = 0; at < std::ssize(file.bytes); ++at) {
    if (file.bytes[at] == '\n') parsed->line_ends_.push_back(at);
  }
  const auto outcome = parsed->document_.load_buffer(file.bytes.data(), file.bytes.size());
  if (outcome) return parsed;
  return parsed->line_at(outcome.offset)
      .error(fmt::format("this is not well-formed XML: {}", outcome.description()));
}

SourceLine Pyx12File::line_at(std::ptrdiff_t offset) const {
  return {name_,
          static_cast<std::size_t>(std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin() + 1)};
}

Result<std::uint32_t> Pyx12File::repeats(pugi::xml_node node, const char* name) const {
  const std::string_view text = property(node, name);
  if (text == ">1") return unbounded;
  if (const auto count = parse_number<std::uint32_t>(text.empty() ? "1" : text)) return *count;
  return line(node).error(fmt::format("{} is not a {}", quote(text), name));
}

std::string_view property(pugi::xml_node node, const char* name) {
  const pugi::xml_attribute attribute = node.attribute(name);
  return trimmed(attribute.empty() ? node.child_value(name) : attribute.value());
}

std::vector<pugi::xml_node> parts_of(pugi::xml_node node) {
  std::vector<pugi::xml_node> parts;
  for (const pugi::xml_node child : node.children()) {
    if (const std::string_view name = child.name(); name == "element" || name == "composite")
      parts.push_back(child);
  }
  return parts;
}

std::string codes_of(pugi::xml_node element) {
  std::string codes;
  for (const pugi::xml_node node : element.child("valid_codes").children("code")) {
    const std::string_view code = trimmed(node.child_value());
    if (!is_code(code)) return {};
    codes += fmt::format("{}{}", codes.empty() ? "" : ",", code);
  }
  return codes;
}

Result<> add_data_elements(const Pyx12File& file, Dictionary& dictionary) {
  for (const pugi::xml_node node : file.root().children("data_ele")) {
    const DraftElement element{std::string{property(node, "data_type")},
                               std::max(node.attribute("min_len").as_uint(), 1U),
                               node.attribute("max_len").as_uint(), to_label(property(node, "name"))};
    if (!is_x12_type(element.type) || element.length_min > element.length_max) {
      return file.line(node).error("a data_ele needs a data_type of X12, a min_len and a max_len");
    }
    dictionary.elements.emplace(property(node, "ele_num"), element);
  }
  return {};
}

Result<> add_segment(const Pyx12File& map, pugi::xml_node segment, Dictionary& dictionary) {
  const std::size_t part_count = parts_of(segment).size();
  std::vector<std::string> rules;
  for (const pugi::xml_node note : segment.children("syntax")) {
    // A map may stop listing elements before the last that a note names.
    if (const auto word = trimmed(note.child_value()); is_rule(word, part_count)) rules.emplace_back(word);
  }
  const auto [entry, fresh] = dictionary.segments.try_emplace(std::string{property(segment, "xid")});
  DraftLayout& layout = entry->second;
  if (fresh) layout = {.line = map.line(segment), .rules = rules};
  std::erase_if(layout.rules, [&](const std::string& rule) { return std::ranges::count(rules, rule) == 0; });
  return widen(map, segment, layout, dictionary);
}

}  // namespace waybill::standards::import
