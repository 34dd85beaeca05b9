// pyx12's maps, each of which is an implementation guide: places told apart by qualifier, and each element's
// usage.
#include <fmt/core.h>

#include <algorithm>

#include "standards/definition.hpp"
#include "standards/import/pyx12_map.hpp"

namespace waybill::standards::import {
namespace {

using pugi::xml_node;

constexpr std::size_t nesting_max = 2 * loop_depth_max;

bool has_root(const SourceFile& file, std::string_view name) {
  const std::string_view opening = std::string_view{file.bytes}.substr(0, 4000);
  const std::size_t root = opening.find(fmt::format("<{}", name));
  return root != std::string_view::npos && opening.find_first_of(" \t\r\n>", root) == root + name.size() + 1;
}

bool is_map(const SourceFile& file) {
  return has_root(file, "transaction") && file.bytes.find("<segment") != std::string::npos;
}
bool is_named(xml_node node, std::string_view name) { return node.name() == name; }
bool is_place(xml_node node) { return is_named(node, "loop") || is_named(node, "segment"); }

xml_node find_xid(xml_node root, std::string_view xid) {
  return root.find_node([&](xml_node node) { return node.attribute("xid").value() == xid; });
}

/// The element that tells a segment from its namesakes, as a place writes it: "=EI,SY" or "02=2J".
std::string qualifier_of(xml_node segment) {
  const std::string_view tag = property(segment, "xid");
  const std::vector<xml_node> parts = parts_of(segment);
  const std::size_t position = tag == "HL" ? 3 : tag == "ENT" ? 2 : 1;
  if (parts.size() < position || property(parts[position - 1], "usage") != "R") return {};
  const xml_node part = parts[position - 1];
  const std::string codes = codes_of(is_named(part, "composite") ? part.child("element") : part);
  return codes.empty() ? "" : fmt::format("{}={}", tag == "ENT" ? "02" : "", codes);
}

class MapReader {
 public:
  MapReader(const Pyx12File& map, Dictionary dictionary, const Pyx12File* code_sets, Choice& choice)
      : map_{map}, dictionary_{std::move(dictionary)}, code_sets_{code_sets}, choice_{choice} {}

  Result<Draft> read(xml_node header) {
    Draft draft{.line = map_.line(header), .syntax = "x12", .id = codes_of(find_xid(header, "ST01"))};
    if (!is_run(draft.id, capitals_and_digits, 3, 3))
      return draft.line.error("ST01 does not name one transaction set");
    TRY(identify(draft));
    TRY(survey(header.parent(), 0));
    TRY(add_places(header, true, "top", draft.structure));
    // A composite that the map never uses is given without components.
    for (const auto& [number, composite] : dictionary_.composites) {
      if (composite.parts.empty()) dictionary_.elements[number] = {"AN", 1, 999, composite.label};
    }
    enclose_bounded_loops(draft.structure);
    draft.dictionary = std::make_shared<Dictionary>(std::move(dictionary_));
    return draft;
  }

 private:
  /// The folder is the guide's without its addenda, so that it serves them all.
  Result<> identify(Draft& draft) const {
    const std::string stated = codes_of(find_xid(map_.root(), "ST03"));
    const std::string in_group = codes_of(find_xid(map_.root(), "GS08"));
    std::string_view versions = stated.empty() ? in_group : stated;
    const std::string_view version = take_field(versions, ',');
    if (!is_run(version, capitals_and_digits, 6, 12))
      return draft.line.error("neither ST03 nor GS08 names a release");
    draft.release = version.substr(0, version.substr(6).starts_with('X') ? 10 : 6);
    // Some maps carry another guide's GS.
    const std::string group = codes_of(find_xid(map_.root(), "GS01"));
    if (in_group.starts_with(draft.release) && group.size() == 2) draft.group = group;
    return {};
  }

  /// Builds the dictionary, and notes each tag's qualifiers.
  Result<> survey(xml_node loop, std::size_t depth) {
    if (depth == nesting_max) return map_.line(loop).error("the loops are nested too deeply");
    for (const xml_node segment : loop.children("segment")) {
      const std::string_view tag = property(segment, "xid");
      if (!is_run(tag, capitals_and_digits, 2, 3))
        return map_.line(segment).error(fmt::format("{} is not a segment's tag", quote(tag)));
      TRY(add_segment(map_, segment, dictionary_));
      qualifiers_[tag].insert(qualifier_of(segment));
    }
    for (const xml_node inner : loop.children("loop")) TRY(survey(inner, depth + 1));
    return {};
  }

  /// Adds the places that follow `after`. HL levels, which a map nests, go beside each other.
  Result<> add_places(xml_node after, bool may_require, const std::string& under,
                      std::vector<DraftPlace>& places) {
    for (xml_node node = after.next_sibling(); !node.empty(); node = node.next_sibling()) {
      TRY(add_place(node, may_require, under, places));
    }
    return {};
  }

  Result<> add_place(xml_node node, bool may_require, const std::string& under,
                     std::vector<DraftPlace>& places) {
    if (!is_place(node) || property(node, "usage") == "N" || property(node, "xid") == "SE") return {};
    const bool required = may_require && property(node, "usage") == "R";
    const bool loop = is_named(node, "loop");
    const xml_node segment = loop ? node.find_child(is_place) : node;
    if (property(node, "type") == "wrapper" || !is_named(segment, "segment")) {
      for (const xml_node member : node.children()) TRY(add_place(member, required, under, places));
      return {};
    }
    DraftPlace place = TRY(describe(node, segment));
    place.required = required;
    if (loop && place.tag == "HL" && !place.qualifier.empty())
      return add_level(std::move(place), segment, under, places);
    if (loop) TRY(add_places(segment, true, under, place.members));
    places.push_back(std::move(place));
    return {};
  }

  /// A map puts a level inside its parent, or else after the others, and then it may stand anywhere.
  Result<> add_level(DraftPlace level, xml_node segment, const std::string& under,
                     std::vector<DraftPlace>& places) {
    const bool first = level_count_++ == 0;
    if (under != "top" || first) level.under = under;
    if (!first) level.repeat_max = unbounded;
    TRY(add_places(segment, true, level.qualifier.substr(1), level.members));
    std::vector<DraftPlace> levels;
    for (DraftPlace& member : std::exchange(level.members, {})) {
      (member.tag == "HL" ? levels : level.members).push_back(std::move(member));
    }
    levels.insert(levels.begin(), std::move(level));
    for (DraftPlace& next : levels) {
      const auto twin = std::ranges::find_if(places, [&](const DraftPlace& place) {
        return place.tag == "HL" && place.qualifier == next.qualifier;
      });
      if (twin == places.end()) {
        places.push_back(std::move(next));
      } else {
        twin->under = twin->under.empty() || next.under.empty() ? "" : twin->under + ',' + next.under;
      }
    }
    return {};
  }

  Result<DraftPlace> describe(xml_node node, xml_node segment) {
    const bool loop = node != segment;
    DraftPlace place{.line = map_.line(node),
                     .tag = std::string{property(segment, "xid")},
                     .repeat_max = TRY(map_.repeats(node, loop ? "repeat" : "max_use")),
                     .loop = loop,
                     .label = to_hyphenated(property(node, "name"))};
    if (const std::string_view id = property(node, "xid"); loop && is_run(id, capitals_and_digits, 1, 6)) {
      place.label = fmt::format("{}{}{}", id, place.label.empty() ? "" : "-", place.label);
    }
    if (place.tag == "HL" || qualifiers_.at(place.tag).size() > 1) place.qualifier = qualifier_of(segment);
    add_usage(segment, dictionary_.segments.at(place.tag), "", place);
    return place;
  }

  /// `prefix` is empty for a segment's elements, and such as "05_" for a composite's.
  void add_usage(xml_node holder, const DraftLayout& layout, const std::string& prefix, DraftPlace& place) {
    const auto name = [&](std::size_t position) {
      return prefix.empty() ? fmt::format("{:02}", position) : fmt::format("{}{}", prefix, position);
    };

    std::vector<xml_node> parts = parts_of(holder);
    while (!parts.empty() && property(parts.back(), "usage") == "N") parts.pop_back();
    for (std::size_t at = 0; at < parts.size(); ++at) {
      const xml_node part = parts[at];
      if (property(part, "usage") == "N") {
        place.usage.push_back('-' + name(at + 1));
        continue;
      }
      const bool is_qualifier =
          place.tag == "HL" ? name(at + 1) == "03" : name(at + 1) == "01" || name(at + 1) == "01_1";
      std::string marks = property(part, "usage") == "R" ? "!" : "";
      if (const std::string codes = allowed_codes(part); codes != place.qualifier || !is_qualifier)
        marks += codes;
      if (const std::string label = to_hyphenated(property(part, "name")); !label.empty())
        marks += '/' + label;
      if (!marks.empty()) place.usage.push_back(name(at + 1) + marks);
      if (!parts_of(part).empty())
        add_usage(part, dictionary_.composites.at(layout.parts[at].number), name(at + 1) + '_', place);
    }
    if (parts.size() < layout.parts.size())
      place.usage.push_back(fmt::format("-{}..", name(parts.size() + 1)));
  }

  /// A guide's own codes are all that it allows. A list kept by someone else grows, so it must be asked for.
  std::string allowed_codes(xml_node element) {
    const std::string_view external = property(element.child("valid_codes"), "external");
    if (external.empty()) return codes_of(element).empty() ? "" : '=' + codes_of(element);
    if (code_sets_ == nullptr || !choice_.wants_any_codes()) return {};
    const xml_node set =
        code_sets_->root().find_child([&](xml_node node) { return property(node, "id") == external; });
    if (set.empty() || !choice_.wants_codes(property(element, "data_ele"))) return {};
    const auto [list, fresh] = dictionary_.lists.try_emplace(to_hyphenated(external));
    for (const xml_node code : set.last_child().children("code")) {
      if (fresh && is_code(code.child_value())) list->second.emplace_back(code.child_value());
    }
    return "=@" + list->first;
  }

  const Pyx12File& map_;
  Dictionary dictionary_;
  const Pyx12File* code_sets_;
  Choice& choice_;
  std::map<std::string_view, std::set<std::string>> qualifiers_;
  std::size_t level_count_ = 0;
};

Result<std::unique_ptr<Pyx12File>> parse_first(SourceFiles files, std::string_view root) {
  const auto file = std::ranges::find_if(files, [&](const SourceFile& each) { return has_root(each, root); });
  if (file == files.end()) return nullptr;
  return Pyx12File::parse(*file);
}

}  // namespace

bool is_pyx12_file(const SourceFile& file) {
  return is_map(file) || has_root(file, "data_elements") || has_root(file, "codesets");
}

std::vector<std::filesystem::path> pyx12_companions(const SourceFile& file) {
  if (file.path.empty() || !is_map(file)) return {};
  return {file.path.parent_path() / "dataele.xml", file.path.parent_path() / "codes.xml"};
}

Result<> import_pyx12_maps(SourceFiles files, Choice& choice, Findings& findings) {
  const auto data_elements = TRY(parse_first(files, "data_elements"));
  const auto code_sets = TRY(parse_first(files, "codesets"));
  Dictionary elements;
  if (data_elements) TRY(add_data_elements(*data_elements, elements));
  for (const SourceFile& file : files) {
    if (!is_map(file)) continue;
    const auto map = TRY(Pyx12File::parse(file));
    const xml_node header = find_xid(map->root(), "ST");
    // The maps of the envelope alone have nothing for us.
    if (header.empty() || choice.leaves_out(codes_of(find_xid(header, "ST01")))) continue;
    if (!data_elements)
      return map->line(map->root())
          .error("this map needs pyx12's dataele.xml, beside it or among the sources");
    findings.drafts.push_back(TRY(MapReader{*map, elements, code_sets.get(), choice}.read(header)));
  }
  return {};
}

}  // namespace waybill::standards::import
