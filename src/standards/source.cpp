#include "standards/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace waybill::standards {
namespace {

constexpr int bases_max = 16;

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }
bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }

std::string_view take_word(std::string_view& text) {
  const auto first = std::ranges::find_if_not(text, is_blank);
  const auto last = std::find_if(first, text.end(), is_blank);
  text = {last, text.end()};
  return {first, last};
}

/// `whole` must outlive the declarations. No-break spaces, which come with text pasted from a partner's
/// document, become ordinary ones in it.
Result<std::vector<Declaration>> split(std::string_view file, std::string& whole) {
  if (whole.find('\0') != std::string::npos)
    return Line{file, 1}.error("this is not UTF-8 text; save it as UTF-8, not as UTF-16");
  for (std::size_t at = 0; (at = whole.find("\xC2\xA0", at)) != std::string::npos;) whole.replace(at, 2, " ");
  std::vector<Declaration> declarations;
  std::string_view text = whole;
  take(text, utf8_bom);
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view content = text.substr(0, std::ranges::find_if(text, is_line_end) - text.begin());
    text.remove_prefix(content.size());
    take(text, "\r");
    take(text, "\n");
    content = content.substr(0, content.find('#'));
    while (!content.empty() && is_blank(content.back())) content.remove_suffix(1);
    if (content.empty()) continue;
    const std::size_t indent = content.find_first_not_of(" \t");
    const Line line{file, number, indent, content.substr(indent)};
    if (indent == 0) {
      declarations.push_back({line, {}});
    } else if (declarations.empty()) {
      return line.error("this line is indented, but there is no declaration above it");
    } else {
      declarations.back().body.push_back(line);
    }
  }
  return declarations;
}

class Reader {
 public:
  Reader(const FileReader& read, std::deque<std::string>& texts) : read_{read}, texts_{texts} {}

  /// False if there is no such file.
  Result<bool> add_file(std::string_view folder, std::string_view stem, int depth = 0) {
    const std::string_view file = texts_.emplace_back(fmt::format("{}/{}.def", folder, stem));
    std::optional<std::string> text = TRY(read_(file));
    if (!text) return false;
    for (Declaration& declaration : TRY(split(file, texts_.emplace_back(std::move(*text))))) {
      std::string_view rest = declaration.head.text;
      const std::string_view keyword = take_word(rest);
      const std::string_view name = take_word(rest);
      if (keyword != "base") {
        TRY(declare(std::move(declaration), found_.definition, "type"));
      } else if (depth == bases_max) {
        return declaration.head.error("the bases lead in a circle");
      } else if (!TRY(add_file(name, stem, depth + 1))) {
        return declaration.head.error(fmt::format("there is no {}/{}.def", name, stem));
      }
    }
    return true;
  }

  Result<> add_guide(const GuideFile& guide) {
    const std::string_view file = texts_.emplace_back(guide.name);
    for (Declaration& declaration : TRY(split(file, texts_.emplace_back(guide.text)))) {
      TRY(declare(std::move(declaration), found_.guide, "guide"));
    }
    if (!found_.guide.heading)
      return Line{file, 1}.error("a guide begins with a line such as \"guide 850 Title\"");
    return {};
  }

  Declarations finish() { return std::move(found_); }

 private:
  /// `heading` is the keyword that heads this kind of file.
  Result<> declare(Declaration declaration, Outline& outline, std::string_view heading) {
    const Line head = declaration.head;
    std::string_view rest = head.text;
    const std::string_view keyword = take_word(rest);
    const std::string_view name = take_word(rest);
    std::optional<Declaration>* const single = keyword == heading       ? &outline.heading
                                               : keyword == "structure" ? &outline.structure
                                               : keyword == "usage"     ? &outline.usage
                                                                        : nullptr;
    if (single != nullptr) {
      if (keyword != heading && *single && (*single)->head.file.data() == head.file.data()) {
        return head.error(fmt::format("{} is already declared on line {}", keyword, (*single)->head.number));
      }
      *single = std::move(declaration);
      return {};
    }
    Declarations::ByName* const table = keyword == "element"     ? &found_.elements
                                        : keyword == "composite" ? &found_.composites
                                        : keyword == "segment"   ? &found_.segments
                                        : keyword == "list"      ? &found_.lists
                                        : keyword == "part"      ? &found_.parts
                                                                 : nullptr;
    if (table == nullptr) {
      return head.error(fmt::format(
          "\"{}\" is not {}, structure, usage, part, list, segment, composite or element", keyword, heading));
    }
    if (name.empty()) return head.error(fmt::format("this {} has no name", keyword));
    Declaration& entry = (*table)[name];
    if (entry.head.file == head.file) {
      return head.error(
          fmt::format("{} {} is already declared on line {}", keyword, name, entry.head.number));
    }
    entry = std::move(declaration);
    return {};
  }

  const FileReader& read_;
  std::deque<std::string>& texts_;
  Declarations found_;
};

}  // namespace

std::vector<std::string_view> Line::words() const {
  std::vector<std::string_view> all;
  for (std::string_view rest = text; !rest.empty();) all.push_back(take_word(rest));
  return all;
}

std::string_view Line::from(std::string_view word) const { return {word.begin(), text.end()}; }

Error Line::error(std::string_view message) const {
  return {ErrorKind::invalid, fmt::format("{}:{}: {}", file, number, message)};
}

Result<Declarations> read_declarations(const FileReader& read, std::string_view name, const GuideFile* guide,
                                       std::deque<std::string>& texts) {
  const Error missing{ErrorKind::not_found, fmt::format("there is no definition of {}", name)};
  const std::size_t slash = name.rfind('/');
  if (slash == std::string_view::npos || !TRY(read(fmt::format("{}.def", name)))) return missing;
  Reader reader{read, texts};
  const std::array<std::string_view, 3> stems{"elements", "segments", name.substr(slash + 1)};
  if (std::ranges::count(stems, stems.back()) > 1) return missing;
  for (const std::string_view stem : stems) {
    TRY(reader.add_file(name.substr(0, slash), stem));
  }
  if (guide != nullptr) TRY(reader.add_guide(*guide));
  Declarations declarations = reader.finish();
  if (!declarations.definition.heading && !declarations.definition.structure) {
    const std::string file = fmt::format("{}.def", name);
    return Line{file, 1}.error("a definition needs a line such as \"type 850 order\", and a structure");
  }
  return declarations;
}

Result<Reference> parse_reference(const Line& line, std::string_view word) {
  Reference reference{.name = word.substr(0, word.find_first_of("x!*/"))};
  std::string_view rest = word.substr(reference.name.size());
  if (take(rest, "x")) reference.copies = take_number(rest).value_or(0);
  reference.required = take(rest, "!");
  if (take(rest, "*")) reference.repeat_max = take_number(rest).value_or(unbounded);
  if (take(rest, "/")) reference.label = std::exchange(rest, {});
  if (reference.name.empty() || reference.copies == 0 || !rest.empty()) {
    return line.error(fmt::format("\"{}\" is not of the form NAMEx3!*5/label", word));
  }
  return reference;
}

std::optional<std::uint32_t> take_number(std::string_view& text) {
  std::uint32_t number = 0;
  const char* const end = std::from_chars(text.begin(), text.end(), number).ptr;
  if (number == 0) return std::nullopt;
  text = {end, text.end()};
  return number;
}

bool set_length(Element& element, std::string_view word) {
  const auto first = take_number(word);
  const auto last = take(word, "..") ? take_number(word) : first;
  element.length_min = first.value_or(1);
  element.length_max = last.value_or(0);
  return word.empty() && element.length_min <= element.length_max;
}

std::vector<std::string_view> split_at_commas(std::string_view text) {
  std::vector<std::string_view> all;
  do {
    all.push_back(text.substr(0, text.find(',')));
    text.remove_prefix(all.back().size());
  } while (take(text, ","));
  return all;
}

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace waybill::standards
