#include <fmt/core.h>

#include <algorithm>

#include "standards/compiler.hpp"

namespace waybill::standards {
namespace {

bool set_type(Element& element, std::string_view word) {
  static constexpr std::array<std::pair<std::string_view, ValueType>, 10> types{{
      {"AN", ValueType::text},
      {"ID", ValueType::text},
      {"DT", ValueType::date},
      {"TM", ValueType::time},
      {"R", ValueType::real},
      {"N", ValueType::integer},
      {"B", ValueType::binary},
      {"a", ValueType::letters},
      {"an", ValueType::text},
      {"n", ValueType::numeric},
  }};
  if (word.size() == 2 && word[0] == 'N' && word[1] >= '0' && word[1] <= '9') {
    element.decimals = static_cast<std::uint8_t>(word[1] - '0');
    word.remove_suffix(1);
  }
  const auto found = std::ranges::find(types, word, &decltype(types)::value_type::first);
  if (found != types.end()) element.type = found->second;
  return found != types.end();
}

Result<> describe_simple(Element& element, const Line& head) {
  const auto words = head.words();
  if (words.size() < 4) return head.error("an element needs a number, a type and a length");
  if (!set_type(element, words[2])) return head.error(fmt::format("\"{}\" is not a type", words[2]));
  if (!set_length(element, words[3])) return head.error(fmt::format("\"{}\" is not a length", words[3]));
  element.type_name = words[2];
  if (words.size() > 4) element.label = head.from(words[4]);
  return {};
}

Result<SyntaxRule> parse_rule(const Line& line, std::string_view word, std::size_t position_count) {
  const auto wrong = [&] { return line.error(fmt::format("\"{}\" is not a rule for these elements", word)); };
  if (word.size() < 5 || word.size() % 2 == 0) return wrong();
  PositionSet first = 0;
  PositionSet named = 0;
  for (std::size_t at = 1; at < word.size(); at += 2) {
    std::string_view digits = word.substr(at, 2);
    const auto position = take_number(digits);
    if (!position || !digits.empty() || *position > position_count) return wrong();
    named |= PositionSet{1} << *position;
    if (first == 0) first = named;
  }
  using enum SyntaxRule::Kind;
  switch (word.front()) {
    case 'P':
      return SyntaxRule{all, named, named, word};
    case 'R':
      return SyntaxRule{any, 1, named, word};
    case 'E':
      return SyntaxRule{at_most_one, named, named, word};
    case 'C':
      return SyntaxRule{all, first, named & ~first, word};
    case 'L':
      return SyntaxRule{any, first, named & ~first, word};
    default:
      return wrong();
  }
}

/// The words after `keyword`, on all the lines that it starts.
std::vector<std::string_view> words_of(const Declaration& declaration, std::string_view keyword) {
  std::vector<std::string_view> all;
  for (const Line& line : declaration.body) {
    if (!line.text.starts_with(keyword)) continue;
    const auto words = line.words();
    all.insert(all.end(), words.begin() + 1, words.end());
  }
  return all;
}

}  // namespace

Result<const Segment*> Compiler::segment(const Line& line, std::string_view tag) {
  const auto declared = declarations_.segments.find(tag);
  if (declared == declarations_.segments.end()) return line.error(fmt::format("there is no segment {}", tag));
  if (tag.size() > 3) return declared->second.head.error("a tag has at most three characters");
  if (const Segment* const known = type_.segment(to_tag(tag))) return known;
  if (type_.segments_.size() == Type::segments_max) return line.error("the type uses too many segments");

  const Line& head = declared->second.head;
  const auto words = head.words();
  type_.segments_.push_back(
      {TRY(parts(declared->second, {tag})), document::Key{tag}, words.size() > 2 ? head.from(words[2]) : ""});
  type_.uses_[type_.slot_of(to_tag(tag))] = {to_tag(tag), static_cast<std::uint16_t>(type_.segments_.size())};
  return &type_.segments_.back();
}

Result<Parts> Compiler::parts(const Declaration& declaration, Owner owner) {
  Parts list;
  for (const Line& line : declaration.body) {
    const auto words = line.words();
    const bool rules = words.front() == "rules";
    for (const std::string_view word : std::span{words}.subspan(rules ? 1 : 0)) {
      if (rules) {
        list.rules.push_back(TRY(parse_rule(line, word, list.elements.size())));
      } else {
        TRY(add_elements(list, line, TRY(parse_reference(line, word)), owner));
      }
    }
  }
  if (owner.composite && list.elements.empty()) return declaration.head.error("it has no components");
  link_formats(list);
  return list;
}

Result<> Compiler::add_elements(Parts& list, const Line& line, const Reference& reference, Owner owner) {
  if (list.elements.size() + reference.copies > positions_max) {
    return line.error(fmt::format("there are more than {} elements", positions_max));
  }
  if (reference.required) list.required |= PositionSet{2} << list.elements.size();
  for (std::uint32_t copy = 0; copy < reference.copies; ++copy) {
    const std::size_t position = list.elements.size() + 1;
    const std::string_view name = keep(owner.composite ? fmt::format("{}_{}", owner.name, position)
                                                       : fmt::format("{}{:02}", owner.name, position));
    list.elements.push_back(TRY(element(line, reference, name, owner)));
  }
  return {};
}

Result<Element> Compiler::element(const Line& line, const Reference& reference, std::string_view name,
                                  Owner owner) {
  Element made{.array = reference.repeat_max > 1,
               .repeat_max = reference.repeat_max,
               .key = document::Key{name},
               .number = reference.name};
  const auto simple = declarations_.elements.find(reference.name);
  const auto composite = declarations_.composites.find(reference.name);
  if (owner.composite && (reference.repeat_max > 1 || composite != declarations_.composites.end())) {
    return line.error(
        fmt::format("{} is a component, so it cannot repeat or be a composite", reference.name));
  }
  if (simple != declarations_.elements.end()) {
    TRY(describe_simple(made, simple->second.head));
    made.codes = TRY(codes(simple->second));
  } else if (composite != declarations_.composites.end()) {
    const Line& head = composite->second.head;
    made.type = ValueType::composite;
    made.components = TRY(parts(composite->second, {name, true}));
    if (const auto words = head.words(); words.size() > 2) made.label = head.from(words[2]);
  } else {
    return line.error(fmt::format("there is no element or composite {}", reference.name));
  }
  if (!reference.label.empty()) {
    made.label = reference.label;
    std::ranges::replace(made.label, '-', ' ');
  }
  return made;
}

Result<const CodeSet*> Compiler::codes(const Declaration& declaration) {
  const auto [entry, fresh] = code_sets_.try_emplace(&declaration, nullptr);
  if (!fresh) return entry->second;
  for (const Line& line : declaration.body) {
    const std::string_view keyword = line.text.substr(0, line.text.find_first_of(" \t"));
    if (keyword != "codes" && keyword != "format-in") {
      return line.error(fmt::format("\"{}\" is not codes or format-in", keyword));
    }
  }
  const auto listed = words_of(declaration, "codes");
  if (!listed.empty()) entry->second = &type_.code_sets_.emplace_back(listed);
  return entry->second;
}

void Compiler::link_formats(Parts& list) const {
  const auto count = std::ssize(list.elements);
  for (std::ptrdiff_t at = 0; at < count; ++at) {
    Element& dated = list.elements[at];
    if (dated.type == ValueType::composite) continue;
    for (const std::string_view number : words_of(declarations_.elements.at(dated.number), "format-in")) {
      for (const std::ptrdiff_t beside : {at + 1, at - 1}) {
        if (beside < 0 || beside >= count || list.elements[beside].number != number) continue;
        dated.format_position = static_cast<std::uint8_t>(beside + 1);
      }
    }
  }
}

}  // namespace waybill::standards
