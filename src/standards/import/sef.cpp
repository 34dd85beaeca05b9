// The Standard Exchange Format. A file holds a release's dictionary and whole transaction sets, with one
// company's usage marked on top of them. A definition serves every partner, so those marks are passed over.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "standards/definition.hpp"
#include "standards/import/importers.hpp"
#include "standards/source.hpp"

namespace waybill::standards::import {
namespace {

constexpr std::size_t codes_max = 20'000;
constexpr std::size_t places_max = 10'000;
constexpr std::uint32_t any_length = 999'999'999;

/// Reads the right side of a line such as "N1=[98,M][93]{2[66]}+R0203".
class Parser {
 public:
  Parser(const SourceLine& line, std::string_view text) : line_{line}, rest_{text} {}

  /// What stands between ST and SE.
  Result<std::vector<DraftPlace>> set() {
    std::vector<DraftPlace> all = TRY(places(0));
    if (!rest_.empty()) return expected("[ or {");
    if (all.size() < 2 || all.front().tag != "ST" || all.back().tag != "SE") {
      return line_.error("a transaction set must start with ST and end with SE");
    }
    all.pop_back();
    all.erase(all.begin());
    enclose_bounded_loops(all);
    return all;
  }

  /// A segment or composite. The masks that may follow it are a company's usage.
  Result<DraftLayout> layout() {
    DraftLayout layout{.line = line_};
    while (rest_.starts_with('[') || rest_.starts_with('{')) TRY(add_parts(layout.parts));
    if (take(rest_, "+")) {
      while (!rest_.empty() && !rest_.starts_with(','))
        layout.rules.push_back(TRY(rule(layout.parts.size())));
    }
    if (!rest_.empty() && !rest_.starts_with(',')) return expected("[, { or +");
    return layout;
  }

  Result<DraftElement> element() {
    DraftElement element{.type = std::string{take_field(rest_, ',')}};
    const auto length_min = parse_number<std::uint32_t>(take_field(rest_, ','));
    const auto length_max = parse_number<std::uint32_t>(take_field(rest_, ','));
    if (!length_min || !length_max || (*length_max != 0 && *length_min > *length_max)) {
      return line_.error("an element needs a type and two lengths, as in AN,1,30");
    }
    if (!is_x12_type(element.type))
      return line_.error(fmt::format("{} is not a type of X12", quote(element.type)));
    element.length_min = std::max(*length_min, 1U);
    element.length_max = *length_max == 0 ? any_length : *length_max;
    return element;
  }

  /// The standard's codes, which come before any "%" or "+" that starts a company's choice of them.
  Result<std::vector<std::string>> codes() {
    std::vector<std::string> all;
    for (rest_ = rest_.substr(0, rest_.find_first_of("%+[")); !rest_.empty();) {
      std::string_view range = take_field(rest_, ',');
      const std::string_view first = take_field(range, ':');
      const std::string_view last = range.empty() ? first : range;
      if (!is_code(first)) return line_.error(fmt::format("{} cannot be a code", quote(first)));
      for (all.emplace_back(first); all.back() != last; all.push_back(successor(all.back()))) {
        if (all.size() > codes_max)
          return line_.error(fmt::format("the range that starts at {} does not end", first));
      }
    }
    return all;
  }

 private:
  /// Counts on like an odometer, in which digits stay digits and letters stay letters.
  static std::string successor(std::string code) {
    for (auto letter = code.rbegin(); letter != code.rend(); ++letter) {
      if (*letter != '9' && *letter != 'Z') return ++*letter, code;
      *letter = *letter == '9' ? '0' : 'A';
    }
    return code.size() < 8 ? (code.front() == '0' ? '1' : 'A') + code : code;
  }

  [[nodiscard]] Error expected(std::string_view what) const {
    return line_.error(
        fmt::format("expected {} {}", what, rest_.empty() ? "at the end" : "at " + quote(rest_)));
  }

  Result<std::uint32_t> repeats() {
    if (take(rest_, ">1")) return unbounded;
    if (take_run(rest_, "0"); const auto count = take_number(rest_)) return *count;
    return 1U;
  }

  /// Reads "[.REF*2@7,M,12]": a usage mark, the name, a mask or ordinal, the requirement and the repeats.
  Result<DraftPart> reference() {
    if (!take(rest_, "[")) return expected("[");
    take_run(rest_, ".!$-&");
    DraftPart part{std::string{take_run(rest_, capitals_and_digits)}};
    if (part.number.empty()) return expected("a name");
    take_run(rest_, "*@;:0123456789");
    if (take(rest_, ",")) part.required = take_run(rest_, capitals) == "M";
    if (take(rest_, ",")) part.repeat_max = TRY(repeats());
    if (!take(rest_, "]")) return expected("]");
    return part;
  }

  /// One element, or a run such as "{10[235][234]}" that stands for ten of each.
  Result<> add_parts(std::vector<DraftPart>& parts, std::size_t depth = 0) {
    if (!take(rest_, "{")) {
      parts.push_back(TRY(reference()));
      return {};
    }
    const auto copies = take_number(rest_);
    if (!copies) return expected("a count");
    if (depth == loop_depth_max) return line_.error("the runs are nested too deeply");
    std::vector<DraftPart> run;
    do TRY(add_parts(run, depth + 1));
    while (!take(rest_, "}"));
    if (parts.size() + *copies * run.size() > 999) return line_.error("there are too many elements");
    for (std::uint32_t copy = 0; copy < *copies; ++copy) parts.insert(parts.end(), run.begin(), run.end());
    return {};
  }

  Result<std::string> rule(std::size_t position_count) {
    const std::string_view start = rest_;
    const std::string_view kind = take_run(rest_, "PRECL");
    std::string word = fmt::format("{}{}", kind, take_run(rest_, digits));
    if (is_rule(word, position_count)) return word;
    rest_ = start;
    return expected("a syntax note on these elements, such as P0304,");
  }

  Result<std::vector<DraftPlace>> places(std::size_t depth) {
    std::vector<DraftPlace> all;
    while (true) {
      // "^" starts a table, and "+10" sets the step between position numbers.
      const bool same_table = take_run(rest_, "^+-0123456789").find('^') == std::string_view::npos;
      if (!rest_.starts_with('[') && !rest_.starts_with('{')) return all;
      if (++place_count_ > places_max) return line_.error("there are too many segments");
      DraftPlace place = TRY(rest_.starts_with('{') ? loop(depth + 1) : segment());
      // A guide copies a repeating place for each qualifier that it describes. The standard has it once.
      const bool copy = same_table && !all.empty() && all.back().tag == place.tag &&
                        all.back().loop == place.loop && all.back().repeat_max > 1;
      if (!copy) all.push_back(std::move(place));
    }
  }

  Result<DraftPlace> segment() {
    DraftPart part = TRY(reference());
    if (part.number.size() > 3)
      return line_.error(fmt::format("{} is not a segment's tag", quote(part.number)));
    return DraftPlace{line_, std::move(part.number), part.required, part.repeat_max};
  }

  /// Reads "{N1:200[N1][N2,,2]}". A loop is required if its first segment is.
  Result<DraftPlace> loop(std::size_t depth) {
    if (depth >= loop_depth_max) return line_.error("the loops are nested too deeply");
    take(rest_, "{");
    rest_.remove_prefix(std::min(rest_.find_first_of(":+[{}"), rest_.size()));
    const std::uint32_t repeat_max = take(rest_, ":") ? TRY(repeats()) : 1;
    take_run(rest_, "+-0123456789");
    DraftPlace place = TRY(segment());
    place.loop = true;
    place.repeat_max = repeat_max;
    place.members = TRY(places(depth));
    if (!take(rest_, "}")) return expected("}");
    return place;
  }

  const SourceLine& line_;
  std::string_view rest_;
  std::size_t place_count_ = 0;
};

/// Reads the line under .INI: a name, a version of it, the release and the agency.
Result<std::string> parse_release(const SourceLine& line) {
  std::string_view rest = line.text;
  std::array<std::string_view, 4> fields;
  for (std::string_view& field : fields) field = take_field(rest, ',');
  std::string release{fields[2]};
  std::erase(release, ' ');
  if (fields[3] == "UN")
    return line.error("only X12 is imported from SEF; for EDIFACT, import the UN's directory");
  if (!is_run(release.substr(0, 6), digits, 6, 6)) {
    return line.error(fmt::format("{} is not a release of X12, such as 004 010", quote(fields[2])));
  }
  return release.substr(0, 6);
}

class SefReader {
 public:
  SefReader(Choice& choice, Findings& findings) : choice_{choice}, findings_{findings} {}

  Result<> read(const SourceFile& file) {
    const std::vector<SourceLine> lines = TRY(lines_of(file));
    std::string_view section;
    for (const SourceLine& line : lines) {
      if (line.text.starts_with('.') && is_run(line.text.substr(1, 1), capitals, 1, 1)) {
        section = line.text.substr(0, line.text.find(' '));
      } else if (section == ".INI" && release_.empty() && !line.text.empty()) {
        release_ = TRY(parse_release(line));
      } else if (!line.text.empty() && !line.text.starts_with('*')) {
        TRY(read_entry(section, line));
      }
    }

    if (release_.empty()) return lines.front().error("the file names no release under .INI");
    for (auto& [number, codes] : lists_) {
      const auto element = dictionary_->elements.find(number);
      if (element != dictionary_->elements.end()) element->second.codes = std::move(codes);
    }
    for (Draft& set : sets_) {
      set.release = release_;
      findings_.drafts.push_back(std::move(set));
    }
    return {};
  }

 private:
  Result<> read_entry(std::string_view section, const SourceLine& line) {
    constexpr std::array<std::string_view, 5> sections{".SETS", ".SEGS", ".COMS", ".ELMS", ".CODES"};
    if (std::ranges::find(sections, section) == sections.end()) return {};
    std::string_view rest = line.text;
    const std::string name{take_field(rest, '=')};
    if (!is_run(name, capitals_and_digits, 1, 6))
      return line.error(fmt::format("expected NAME= at {}", quote(line.text)));
    Parser parser{line, rest};
    if (section == ".SETS") {
      if (choice_.leaves_out(name)) return {};
      sets_.push_back({.line = line,
                       .syntax = "x12",
                       .id = name,
                       .dictionary = dictionary_,
                       .structure = TRY(parser.set())});
    } else if (section == ".ELMS") {
      dictionary_->elements[name] = TRY(parser.element());
    } else if (section != ".CODES") {
      (section == ".SEGS" ? dictionary_->segments : dictionary_->composites)[name] = TRY(parser.layout());
    } else if (choice_.wants_codes(name)) {
      lists_[name] = TRY(parser.codes());
    }
    return {};
  }

  Choice& choice_;
  Findings& findings_;
  std::string release_;
  std::shared_ptr<Dictionary> dictionary_ = std::make_shared<Dictionary>();
  Dictionary::ByName<std::vector<std::string>> lists_;
  std::vector<Draft> sets_;
};

}  // namespace

bool is_sef(const SourceFile& file) {
  std::string_view text = file.bytes;
  take(text, utf8_bom);
  text = trimmed(text);
  return text.starts_with(".VER") || text.starts_with(".INI");
}

Result<> import_sef(SourceFiles files, Choice& choice, Findings& findings) {
  for (const SourceFile& file : files) {
    if (is_sef(file)) TRY(SefReader{choice, findings}.read(file));
  }
  return {};
}

}  // namespace waybill::standards::import
