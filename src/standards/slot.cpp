#include "standards/slot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace waybill::standards {
namespace {

constexpr std::size_t nesting_max = 4 * loop_depth_max;  // Of loops and parts together.
constexpr std::size_t tag_max_characters = 3;

std::string_view take_until(std::string_view& text, std::string_view ends) {
  const std::string_view taken = text.substr(0, text.find_first_of(ends));
  text.remove_prefix(taken.size());
  return taken;
}

Result<Word> parse_word(const Line& line, std::string_view text) {
  Word word{.line = line, .text = text};
  word.forbidden = take(text, "-");
  word.name = take_until(text, "=!*:/");
  bool sound = !word.name.empty();
  const auto fill = [&](std::string_view& mark, std::string_view ends) {
    sound = mark.empty();
    mark = take_until(text, ends);
    sound = sound && !mark.empty();
  };
  while (sound && !text.empty()) {
    if (take(text, "!")) {
      word.required = true;
    } else if (take(text, "*")) {
      word.repeat_max = take_number(text).value_or(unbounded);
    } else if (take(text, "=")) {
      fill(word.codes, "!*:/");
    } else if (take(text, ":")) {
      fill(word.length, "=!*/");
    } else if (take(text, "/")) {
      fill(word.label, "");
    } else {
      sound = false;
    }
  }
  if (!sound) return word.error("is not of the form NAME=A,B!*5/label");
  if (word.forbidden && word.required) return word.error("cannot be both required and not used");
  return word;
}

bool is_about_element(std::string_view text) {
  take(text, "-");
  return !text.empty() && text.front() >= '0' && text.front() <= '9';
}

/// The tag in `REF`, `REF_2`, `REF01` or `HI01_1`.
std::string_view tag_in(std::string_view name) {
  name = name.substr(0, name.find('_'));
  const bool element = name.size() > tag_max_characters && is_about_element(name.substr(name.size() - 2));
  return element ? name.substr(0, name.size() - 2) : name;
}

Result<Variant> parse_variant(const Line& line, std::string_view text) {
  const Word word = TRY(parse_word(line, text));
  if (!word.length.empty()) return word.error("is a place, and has no length");
  if (word.name.substr(0, word.name.find('_')) != tag_in(word.name) && word.codes.empty()) {
    return word.error(fmt::format("is an element; narrow it as in \"{} 02!\"", tag_in(word.name)));
  }
  const std::uint32_t repeat_max = word.repeat_max.value_or(1);
  return Variant{.word = word,
                 .tag = tag_in(word.name),
                 .required = word.required,
                 .used = !word.forbidden,
                 .limit = {repeat_max, repeat_max},
                 .label = word.label};
}

void append(std::vector<Slot>& slots, Variant variant, bool loop) {
  const bool namesake = !slots.empty() && slots.back().loop == loop &&
                        slots.back().variants.back().tag == variant.tag &&
                        slots.back().variants.back().is_qualified();
  if (!namesake) slots.push_back({.loop = loop, .array = variant.is_qualified() || variant.word.repeat_max});
  slots.back().variants.push_back(std::move(variant));
}

class Parser {
 public:
  explicit Parser(const Declarations::ByName& parts) : parts_{parts} {}

  /// `lines` are the members of one loop, each with the lines indented under it.
  Result<> add_lines(std::span<const Line> lines, std::vector<Slot>& slots, std::size_t depth) {
    for (auto line = lines.begin(); line != lines.end();) {
      if (line->indent != lines.front().indent) return misplaced(*line);
      if (depth == nesting_max || ++line_count_ > places_max) {
        return line->error("the structure is too long or too deep, or a part uses itself");
      }
      const auto end =
          std::find_if(line + 1, lines.end(), [&](const Line& next) { return next.indent <= line->indent; });
      TRY(add_line(*line, {line + 1, end}, slots, depth));
      line = end;
    }
    return {};
  }

 private:
  static Error misplaced(const Line& line) {
    return line.error("this line is not indented like its neighbours");
  }

  Result<> add_line(const Line& line, std::span<const Line> below, std::vector<Slot>& slots,
                    std::size_t depth) {
    const std::vector<std::string_view> words = line.words();
    const bool loop = words.front() == "loop";
    if (words.front() == "use") {
      const auto part = words.size() == 2 ? parts_.find(words[1]) : parts_.end();
      if (part == parts_.end())
        return line.error("\"use\" must be followed by the name of a part, and no more");
      if (!below.empty()) return misplaced(below.front());
      return add_lines(part->second.body, slots, depth + 1);
    }
    const auto rest = std::span{words}.subspan(loop ? 1 : 0);
    if (rest.empty() || is_about_element(rest.front())) return line.error("this line names no segment");
    append(slots, TRY(parse_variant(line, rest.front())), loop);
    TRY(add_words(line, rest.subspan(1), slots));
    for (; !below.empty() && is_about_element(below.front().text); below = below.subspan(1)) {
      TRY(add_words(below.front(), below.front().words(), slots));
    }
    if (!loop && !below.empty()) return misplaced(below.front());
    return add_lines(below, slots.back().variants.back().members, depth + 1);
  }

  /// What follows a line's first place.
  static Result<> add_words(const Line& line, std::span<const std::string_view> words,
                            std::vector<Slot>& slots) {
    for (auto word = words.begin(); word != words.end(); ++word) {
      Variant& last = slots.back().variants.back();
      if (is_about_element(*word)) {
        last.usage.push_back(TRY(parse_word(line, *word)));
      } else if (!slots.back().loop) {
        append(slots, TRY(parse_variant(line, *word)), false);
      } else if (*word == "under" && word + 1 != words.end()) {
        last.under = split_at_commas(*++word);
      } else if (*word == "as" && word + 1 != words.end()) {
        last.new_key = *++word;
      } else {
        return line.error("a loop's line names its first segment alone; its members go on lines under it");
      }
    }
    return {};
  }

  const Declarations::ByName& parts_;
  std::size_t line_count_ = 0;
};

}  // namespace

Error Word::error(std::string_view problem) const {
  return line.error(fmt::format("\"{}\" {}", text, problem));
}

Result<std::vector<Slot>> parse_slots(const std::optional<Declaration>& declaration,
                                      const Declarations::ByName& parts) {
  std::vector<Slot> slots;
  if (declaration) TRY(Parser{parts}.add_lines(declaration->body, slots, 0));
  return slots;
}

std::string key_of(std::string_view tag, bool loop, std::size_t ordinal) {
  const std::string name = fmt::format("{}{}", tag, loop ? "_loop" : "");
  return ordinal == 1 ? name : fmt::format("{}_{}", name, ordinal);
}

}  // namespace waybill::standards
