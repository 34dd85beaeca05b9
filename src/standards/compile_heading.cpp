// What stands under `type` and `guide`: the group, the keys and the totals.
#include <fmt/core.h>

#include <algorithm>

#include "standards/compiler.hpp"

namespace waybill::standards {
namespace {

using Role = Tally::Role;

std::optional<Position> position_of(const Segment& segment, std::string_view name) {
  for (std::size_t at = 0; at < segment.elements.size(); ++at) {
    const Element& element = segment.elements[at];
    const auto position = static_cast<std::uint16_t>(at + 1);
    const auto& components = element.components.elements;
    if (element.key.name() == name)
      return Position{position, static_cast<std::uint16_t>(components.empty() ? 0 : 1)};
    const auto found = std::ranges::find(components, document::Key{name}, &Element::key);
    if (found != components.end()) {
      return Position{position, static_cast<std::uint16_t>(found - components.begin() + 1)};
    }
  }
  return std::nullopt;
}

}  // namespace

Result<> Compiler::identify() {
  const Line& head = declarations_.definition.heading->head;
  const auto words = head.words();
  if (words.size() < 3) return head.error("a type needs an id and a subject");
  type_.id_ = words[1];
  type_.subject_ = head.from(words[2]);
  if (!declarations_.guide.heading) return {};

  const Line& guide_head = declarations_.guide.heading->head;
  const auto guide_words = guide_head.words();
  if (guide_words.size() < 2 || guide_words[1] != type_.id_) {
    return guide_head.error(fmt::format("a guide to this type begins \"guide {}\"", type_.id_));
  }
  if (guide_words.size() > 2) type_.guide_title_ = guide_head.from(guide_words[2]);
  return {};
}

Result<> Compiler::headings() {
  for (const Outline* const outline : {&declarations_.definition, &declarations_.guide}) {
    if (!outline->heading) continue;
    for (const Line& line : outline->heading->body) {
      const auto words = line.words();
      if (words.front() == "group" && words.size() == 2) {
        type_.group_ = words[1];
      } else {
        TRY(words.front() == "total" ? add_total(line) : add_key(line));
      }
    }
  }
  return {};
}

Result<> Compiler::add_key(const Line& line) {
  const auto words = line.words();
  const bool conditional = words.size() == 5 && words[3] == "when" && words[4].find('=') != std::string::npos;
  if (words.front() != "key" || (words.size() != 3 && !conditional)) {
    return line.error(
        R"(expected "group CODE", "key KIND ELEMENT [when ELEMENT=CODE]" or "total ELEMENT = ...")");
  }
  const Located value = TRY(locate(line, words[2]));
  KeySource key{.kind = words[1], .tag = value.tag, .value = value.position};
  if (conditional) {
    const std::size_t equals = words[4].find('=');
    const Located condition = TRY(locate(line, words[4].substr(0, equals)));
    if (condition.tag != key.tag) return line.error("a key and its condition must be in one segment");
    key.qualifier = condition.position;
    key.qualifier_code = words[4].substr(equals + 1);
  }
  type_.uses_[type_.slot_of(key.tag)].holds_key = true;
  type_.keys_.push_back(key);
  return {};
}

Result<> Compiler::add_total(const Line& line) {
  auto words = line.words();
  Total total{.warns = words.back() == "warn"};
  if (total.warns) words.pop_back();
  const auto wrong = [&] {
    return line.error(R"(a total is as in "total CTT01 = count PO1", "= hash PO102" or "= SVC02 - CAS03")");
  };
  if (words.size() < 4 || words[2] != "=") return wrong();
  total.kind = words[3] == "count"  ? Total::Kind::count
               : words[3] == "hash" ? Total::Kind::hash
                                    : Total::Kind::balance;
  const std::size_t first = total.kind == Total::Kind::balance ? 3 : 4;
  if ((words.size() - first) % 2 == 0) return wrong();
  total.formula = {words[first].begin(), words.back().end()};

  std::vector<Operand> terms;
  for (std::size_t at = first; at < words.size(); at += 2) {
    const std::string_view sign = at == first ? "+" : words[at - 1];
    if (sign != "+" && (sign != "-" || total.kind != Total::Kind::balance)) return wrong();
    const Role role = total.kind == Total::Kind::count ? Role::counts
                      : sign == "+"                    ? Role::adds
                                                       : Role::subtracts;
    terms.push_back(TRY(operand(line, words[at], role)));
  }
  add_tallies(total, TRY(operand(line, words[1], Role::states)), terms);
  return {};
}

/// `word` is a tag or an element, perhaps with a condition: `CNT01_2[CNT01_1=2]`.
Result<Compiler::Operand> Compiler::operand(const Line& line, std::string_view word, Role role) {
  const std::string_view name = word.substr(0, word.find('['));
  Located located{.tag = to_tag(name)};
  if (role != Role::counts) {
    located = TRY(locate(line, name));
  } else if (name.size() > 3 || type_.segment(located.tag) == nullptr) {
    return line.error(fmt::format("this type has no segment {}", name));
  }
  Operand made{located.tag, {.role = role, .position = located.position}};
  const ValueType type =
      role == Role::counts ? ValueType::integer : element_at(*type_.segment(made.tag), located.position).type;
  if (type != ValueType::integer && type != ValueType::real && type != ValueType::numeric)
    return line.error(fmt::format("{} is not a number", name));
  if (name == word) return made;

  const std::size_t equals = word.find('=');
  if (equals == std::string_view::npos || equals < name.size() || !word.ends_with(']')) {
    return line.error(fmt::format("\"{}\" is not of the form NAME[ELEMENT=A,B]", word));
  }
  const Located condition = TRY(locate(line, word.substr(name.size() + 1, equals - name.size() - 1)));
  if (condition.tag != made.tag) return line.error("a term and its condition must be in one segment");
  made.tally.qualifier = {condition.position,
                          TRY(code_set(line, word.substr(equals + 1, word.size() - equals - 2)))};
  return made;
}

/// Makes the total hold in each loop that is the innermost around one of its statements and all its terms.
void Compiler::add_tallies(const Total& total, const Operand& stated, const std::vector<Operand>& terms) {
  std::vector<Place>& places = type_.places_;
  const auto within = [&](std::uint16_t loop) {
    return std::span{places}.subspan(loop, places[loop].end - loop);
  };
  const auto holds_all = [&](std::uint16_t loop) {
    return std::ranges::all_of(terms, [&](const Operand& term) {
      return std::ranges::count(within(loop), term.tag, &Place::tag) != 0;
    });
  };
  const auto add = [](Place& place, Tally tally, std::uint16_t index) {
    tally.total = index;
    if (tally.position.element != 0) tally.element = &element_at(*place.segment, tally.position);
    place.tallies.insert(tally.role == Role::begins ? place.tallies.begin() : place.tallies.end(), tally);
  };
  std::map<std::uint16_t, std::uint16_t> by_loop;
  for (std::size_t at = 1; at < places.size(); ++at) {
    if (places[at].tag != stated.tag) continue;
    auto loop = static_cast<std::uint16_t>(places[at].loop ? at : places[at].parent);
    while (!holds_all(loop)) loop = places[loop].parent;
    const auto [entry, fresh] = by_loop.try_emplace(loop, type_.totals_.size());
    add(places[at], stated.tally, entry->second);
    if (!fresh) continue;
    type_.totals_.push_back(total);
    add(places[loop], {.role = Role::begins}, entry->second);
    for (Place& place : within(loop)) {
      for (const Operand& term : terms) {
        if (term.tag == place.tag) add(place, term.tally, entry->second);
      }
    }
  }
}

/// A composite stands for its first component.
Result<Compiler::Located> Compiler::locate(const Line& line, std::string_view name) const {
  for (const Segment& candidate : type_.segments_) {
    if (!name.starts_with(candidate.key.name())) continue;
    if (const auto position = position_of(candidate, name))
      return Located{to_tag(candidate.key.name()), *position};
  }
  return line.error(fmt::format("this type has no element {}", name));
}

}  // namespace waybill::standards
