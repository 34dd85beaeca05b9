#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "standards/definition.hpp"
#include "standards/import/draft.hpp"

namespace waybill::standards::import {
namespace {

constexpr std::size_t line_max_bytes = 110;

/// Each date element, with the element that holds its format.
constexpr std::array<std::array<std::string_view, 3>, 2> date_formats{{
    {"edifact", "2380", "2379"},
    {"x12", "1251", "1250"},
}};

std::string marks(bool required, std::uint32_t repeat_max) {
  std::string text = required ? "!" : "";
  if (repeat_max > 1) text += repeat_max == unbounded ? "*" : fmt::format("*{}", repeat_max);
  return text;
}

std::string length_text(const DraftElement& element) {
  if (element.length_min == element.length_max) return std::to_string(element.length_max);
  return fmt::format("{}..{}", element.length_min, element.length_max);
}

std::string place_word(const DraftPlace& place) {
  return fmt::format("{}{}{}{}{}", place.tag, place.qualifier, marks(place.required, place.repeat_max),
                     place.label.empty() ? "" : "/", place.label);
}

class Writer {
 public:
  explicit Writer(const Draft& draft) : draft_{draft}, dictionary_{*draft.dictionary} {}

  Result<std::string> write() {
    TRY(collect(draft_.structure));
    text_ =
        "# Imported by \"waybill standards import\". Its source's licence applies: do not redistribute it.\n";
    text_ += heading_text(draft_) + "structure\n";
    write_places(draft_.structure, "  ");
    text_ += '\n';
    for (const auto& [tag, layout] : segments_) write_layout("segment", tag, *layout);
    for (const auto& [number, layout] : composites_) write_layout("composite", number, *layout);
    text_ += '\n';
    for (const auto& [number, element] : elements_) write_element(number, *element);
    for (const auto& [name, codes] : dictionary_.lists) {
      text_ += fmt::format("list {}\n", name);
      write_words("  ", codes);
    }
    return std::move(text_);
  }

 private:
  Result<> collect(const std::vector<DraftPlace>& places) {
    for (const DraftPlace& place : places) {
      const auto segment = dictionary_.segments.find(place.tag);
      if (segment == dictionary_.segments.end()) {
        return place.line.error(fmt::format("the source does not define the segment {}", place.tag));
      }
      if (segments_.emplace(segment->first, &segment->second).second) TRY(collect(segment->second, false));
      TRY(collect(place.members));
    }
    return {};
  }

  Result<> collect(const DraftLayout& layout, bool is_composite) {
    if (layout.parts.empty() || layout.parts.size() > positions_max) {
      return layout.line.error(fmt::format("there must be 1 to {} elements here", positions_max));
    }
    for (const DraftPart& part : layout.parts) {
      const auto element = dictionary_.elements.find(part.number);
      const auto composite = dictionary_.composites.find(part.number);
      if (element != dictionary_.elements.end()) {
        elements_.emplace(element->first, &element->second);
      } else if (is_composite || composite == dictionary_.composites.end()) {
        return layout.line.error(fmt::format("the source does not define the element {}", part.number));
      } else if (composites_.emplace(composite->first, &composite->second).second) {
        TRY(collect(composite->second, true));
      }
    }
    return {};
  }

  /// Plain segments share lines. A loop, and a segment that a guide says more about, has its own.
  void write_places(const std::vector<DraftPlace>& places, const std::string& indent) {
    std::vector<std::string> plain;
    for (const DraftPlace& place : places) {
      if (!place.loop && place.usage.empty() && place.label.empty()) {
        plain.push_back(place_word(place));
        continue;
      }
      write_words(indent, std::exchange(plain, {}));
      std::vector<std::string> words{(place.loop ? "loop " : "") + place_word(place)};
      if (!place.under.empty()) words.front() += " under " + place.under;
      words.insert(words.end(), place.usage.begin(), place.usage.end());
      write_words(indent, words, "  ");
      write_places(place.members, indent + "  ");
    }
    write_words(indent, plain);
  }

  void write_layout(std::string_view keyword, std::string_view name, const DraftLayout& layout) {
    write_head(fmt::format("{} {}", keyword, name), layout.label);
    std::vector<std::string> words;
    words.reserve(layout.parts.size());
    for (const DraftPart& part : layout.parts)
      words.push_back(part.number + marks(part.required, part.repeat_max));
    write_words("  ", words);
    write_words("  rules ", layout.rules);
  }

  void write_element(std::string_view number, const DraftElement& element) {
    write_head(fmt::format("element {} {} {}", number, element.type, length_text(element)), element.label);
    for (const auto& [syntax, date, format] : date_formats) {
      if (syntax == draft_.syntax && date == number) text_ += fmt::format("  format-in {}\n", format);
    }
    write_words("  codes ", element.codes);
  }

  void write_head(std::string_view head, std::string_view label) {
    text_ += fmt::format("{}{}{}\n", head, label.empty() ? "" : " ", label);
  }

  /// Each line starts with `lead`, and each but the first with `run_on` after that.
  void write_words(std::string_view lead, const std::vector<std::string>& words,
                   std::string_view run_on = "") {
    if (words.empty()) return;
    std::string line = std::string{lead} + words.front();
    for (auto word = words.begin() + 1; word != words.end(); ++word) {
      if (line.size() + word->size() < line_max_bytes) {
        line += ' ' + *word;
      } else {
        text_ += std::exchange(line, fmt::format("{}{}{}", lead, run_on, *word)) + '\n';
      }
    }
    text_ += line + '\n';
  }

  const Draft& draft_;
  const Dictionary& dictionary_;
  std::map<std::string_view, const DraftLayout*> segments_;
  std::map<std::string_view, const DraftLayout*> composites_;
  std::map<std::string_view, const DraftElement*> elements_;
  std::string text_;
};

}  // namespace

Result<std::string> definition_text(const Draft& draft) {
  if (draft.structure.empty()) return draft.line.error(fmt::format("{} has no segments", draft.id));
  return Writer{draft}.write();
}

}  // namespace waybill::standards::import
