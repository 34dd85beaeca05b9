// A UN directory's segment specifications (EDSD, TRSD) and code lists (UNCL). The segments repeat what
// the composite and element directories say, so those are not read.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "standards/import/importers.hpp"
#include "standards/source.hpp"

namespace waybill::standards::import {
namespace {

/// Prose is indented at least this far, and tags, numbers and codes at most this far.
constexpr std::size_t prose_column = 8;

/// Passes over the marks of what changed since the last release. X, for a deletion, is a word of its own.
void skip_change_marks(std::string_view& text) {
  do take_run(text, " +*#|-");
  while (take(text, "X ") || take(text, "X|"));
}

std::string_view unmarked(const SourceLine& line) {
  std::string_view text = line.text;
  skip_change_marks(text);
  return text;
}

/// The start of a row such as "010  C817 ADDRESS USAGE  C  1" or "  3299  Address purpose code  C  an..3".
struct Row {
  SourceLine line;
  bool positioned = false;
  std::string_view number;
  std::string text;  // After the number, with the lines that it runs on to.
};

std::optional<Row> start_row(const SourceLine& line) {
  std::string_view rest = line.text;
  std::string_view after_position = rest;
  const bool positioned = line.indent == 0 && take_run(after_position, digits).size() == 3;
  if (positioned) rest = after_position;
  skip_change_marks(rest);
  const std::string_view number = take_word(rest);
  const bool in_column = line.indent + (number.data() - line.text.data()) <= prose_column;
  if (!in_column || number.size() != 4 || !is_run(number.substr(1), digits, 3, 3) ||
      !is_run(number, capitals_and_digits, 4, 4)) {
    return std::nullopt;
  }
  return Row{line, positioned, number, std::string{rest}};
}

/// Reads "an..35" or "n3".
std::optional<DraftElement> parse_representation(std::string_view word) {
  DraftElement element{.type = std::string{take_run(word, "an")}};
  const bool variable = take(word, "..");
  element.length_max = take_number(word).value_or(0);
  element.length_min = variable ? 1 : element.length_max;
  const bool typed = element.type == "a" || element.type == "n" || element.type == "an";
  return typed && element.length_max != 0 && word.empty() ? std::optional{element} : std::nullopt;
}

std::string_view last_word(std::string_view text) { return text.substr(text.rfind(' ') + 1); }
void drop_last_word(std::string_view& text) {
  text = trimmed(text.substr(0, text.size() - last_word(text).size()));
}

/// What a whole row says. A composite has no `element`.
struct Entry {
  std::string_view name;
  DraftPart part;
  std::optional<DraftElement> element;
};

/// Empty until the row has come to its status, repeats and representation.
std::optional<Entry> finish_row(const Row& row) {
  std::string_view text = row.text;
  Entry entry{.part = {std::string{row.number}}};
  if (is_run(row.number, digits, 4, 4)) {
    entry.element = parse_representation(last_word(text));
    if (!entry.element) return std::nullopt;
    drop_last_word(text);
  }
  if (const auto repeats = parse_number<std::uint32_t>(last_word(text))) {
    entry.part.repeat_max = *repeats;
    drop_last_word(text);
  }
  if (last_word(text) != "M" && last_word(text) != "C") return std::nullopt;
  entry.part.required = last_word(text) == "M";
  drop_last_word(text);
  entry.name = text;
  return entry;
}

class SegmentReader {
 public:
  Result<Dictionary> read(const SourceFile& file) {
    std::optional<SourceLine> above;
    for (const SourceLine& line : TRY(lines_of(file))) {
      if (line.text.empty()) continue;
      if (auto row = start_row(line); row && segment_ != nullptr) {
        TRY(check_no_open_row());
        row_ = std::move(row);
      } else if (unmarked(line).starts_with("Function:")) {
        TRY(open_segment(above.value_or(line)));
      } else if (row_ && line.number - row_->line.number < 4) {
        row_->text += fmt::format(" {}", line.text);
      }
      if (const auto entry = row_ ? finish_row(*row_) : std::nullopt) {
        TRY(add(*entry));
        row_.reset();
      }
      if (is_heading(line)) above = line;
    }
    TRY(check_no_open_row());
    TRY(close_composite());
    return std::move(dictionary_);
  }

 private:
  static bool is_heading(const SourceLine& line) {
    std::string_view rest = unmarked(line);
    return line.indent <= prose_column && is_run(take_word(rest), capitals, 3, 3);
  }

  Result<> check_no_open_row() const {
    if (!row_) return {};
    return row_->line.error(
        fmt::format("{} lacks a status (M or C) or a representation (such as an..35)", row_->number));
  }

  Result<> open_segment(const SourceLine& heading) {
    TRY(check_no_open_row());
    TRY(close_composite());
    std::string_view rest = unmarked(heading);
    const std::string_view tag = take_word(rest);
    const auto [entry, fresh] = dictionary_.segments.emplace(tag, DraftLayout{heading, to_label(rest)});
    if (!fresh || !is_heading(heading))
      return heading.error("the segment after this line has no tag of its own");
    segment_ = &entry->second;
    return {};
  }

  /// The oldest releases number no positions, but all write a segment's own elements in capitals.
  Result<> add(const Entry& entry) {
    const SourceLine& line = row_->line;
    const bool component = !row_->positioned && std::ranges::any_of(entry.name, [](char letter) {
      return letter >= 'a' && letter <= 'z';
    });
    if (component && (!composite_ || !entry.element)) return line.error("this component is in no composite");
    if (!component) TRY(close_composite());
    (component ? composite_->parts : segment_->parts).push_back(entry.part);
    if (!entry.element) {
      composite_ = DraftLayout{line, to_label(entry.name)};
      return {};
    }
    DraftElement& known = dictionary_.elements.emplace(entry.part.number, *entry.element).first->second;
    if (known.type != entry.element->type || known.length_max != entry.element->length_max) {
      return line.error(fmt::format("{} has another representation further up", entry.part.number));
    }
    if (known.label.empty()) known.label = to_label(entry.name);
    return {};
  }

  Result<> close_composite() {
    if (!composite_) return {};
    const std::string& number = segment_->parts.back().number;
    const DraftLayout& known = dictionary_.composites.emplace(number, *composite_).first->second;
    if (known.parts != composite_->parts) {
      return composite_->line.error(
          fmt::format("{} has other components on line {}", number, known.line.number));
    }
    composite_.reset();
    return {};
  }

  Dictionary dictionary_;
  DraftLayout* segment_ = nullptr;
  std::optional<DraftLayout> composite_;
  std::optional<Row> row_;
};

/// ISO 9735 defines these, so no directory does.
void add_service_segments(Dictionary& dictionary) {
  dictionary.elements.emplace("0081", DraftElement{"a", 1, 1, "section", {"D", "S"}});
  dictionary.elements.emplace("0087", DraftElement{"an", 1, 4, "segment group"});
  dictionary.segments.emplace("UNS", DraftLayout{.label = "section start", .parts = {{"0081", true}}});
  dictionary.segments.emplace("UGH", DraftLayout{.label = "group start", .parts = {{"0087", true}}});
  dictionary.segments.emplace("UGT", DraftLayout{.label = "group end", .parts = {{"0087", true}}});
}

/// A list is its element's heading, "Desc:", "Repr:" and perhaps "Note:", then each code with its name.
Result<> read_codes(const SourceFile& file, Choice& choice, Dictionary& dictionary) {
  const std::vector<SourceLine> lines = TRY(lines_of(file));
  std::vector<std::pair<std::string_view, std::vector<std::string>>> lists;
  std::string_view previous_word;
  bool in_prose = false;
  for (const SourceLine& line : lines) {
    std::string_view rest = line.text;
    if (line.indent == 0) skip_change_marks(rest);
    const std::size_t column = line.indent + line.text.size() - rest.size();
    const std::string_view word = take_word(rest);
    if (word == "Desc:") {
      // The heading above was taken for a code of the list before.
      if (!lists.empty() && !lists.back().second.empty()) lists.back().second.pop_back();
      lists.push_back({previous_word, {}});
    }
    in_prose = word.ends_with(':') || (in_prose && !word.empty());
    const bool in_column = column < prose_column || (column == prose_column && word.size() == 1);
    if (in_prose || !in_column || rest.empty() || !is_code(word)) continue;
    previous_word = word;
    if (!lists.empty()) lists.back().second.emplace_back(word);
  }
  for (auto& [number, codes] : lists) {
    const auto element = dictionary.elements.find(number);
    if (element == dictionary.elements.end() || codes.empty()) continue;
    if (choice.wants_codes(number)) element->second.codes = std::move(codes);
  }
  return {};
}

/// Only a file's name tells its release, as in EDSD.01B. A name that tells none suits any.
bool suits(const SourceFile& file, std::string_view release) {
  const std::string extension = to_label(file.name.substr(file.name.rfind('.') + 1));
  const bool tells = extension.size() == 3 && is_run(extension.substr(0, 2), digits, 2, 2);
  return !tells || extension == to_label(release);
}

/// Interactive EDI has segments of the same tags, whose composites' numbers start with E.
bool is_interactive(const Dictionary& dictionary) {
  return std::ranges::any_of(dictionary.composites,
                             [](const auto& entry) { return entry.first.starts_with('E'); });
}

std::string_view opening_of(const SourceFile& file) { return std::string_view{file.bytes}.substr(0, 4000); }

}  // namespace

bool is_un_segment_directory(const SourceFile& file) {
  const std::string_view opening = opening_of(file);
  // Other files of a directory quote a segment, but start otherwise. The oldest releases have no heading.
  std::string_view rest = trimmed(opening);
  const std::string heading = to_label(take_field(rest, '\n'));
  const std::size_t function = opening.find(" Function: ");
  return (heading.empty() || heading.ends_with("segment specifications")) &&
         function != std::string_view::npos && opening.find(" an..", function) != std::string_view::npos;
}

bool is_un_code_list(const SourceFile& file) {
  const std::string_view opening = opening_of(file);
  return opening.find("  Repr: ") != std::string_view::npos;
}

Result<Dictionary> read_un_dictionary(SourceFiles files, std::string_view release, const SourceLine& user,
                                      Choice& choice) {
  std::optional<Dictionary> found;
  const SourceFile* source = nullptr;
  for (const SourceFile& file : files) {
    if (!suits(file, release) || !is_un_segment_directory(file)) continue;
    if (source != nullptr && source->bytes == file.bytes) continue;
    Dictionary dictionary = TRY(SegmentReader{}.read(file));
    if (is_interactive(dictionary)) continue;
    if (source != nullptr) {
      return user.error(
          fmt::format("both {} and {} could hold this message's segments", source->name, file.name));
    }
    found = std::move(dictionary);
    source = &file;
  }
  if (!found) {
    return user.error(fmt::format(
        "this message needs its directory's segments (EDSD.{0} or TRSD.{0}) among the sources", release));
  }
  for (const SourceFile& file : files) {
    if (choice.wants_any_codes() && suits(file, release) && is_un_code_list(file))
      TRY(read_codes(file, choice, *found));
  }
  add_service_segments(*found);
  return std::move(*found);
}

}  // namespace waybill::standards::import
