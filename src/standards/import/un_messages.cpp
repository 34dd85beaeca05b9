// A UN directory's message specifications (EDMD, TRMD): a title page, prose, and the segment table.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "standards/definition.hpp"
#include "standards/import/importers.hpp"
#include "standards/source.hpp"

namespace waybill::standards::import {
namespace {

using Lines = std::span<const SourceLine>;

constexpr std::size_t title_page_max_bytes = 8000;

/// Each group that a row is in puts a mark in its right margin: a rail if the group goes on, and otherwise a
/// corner. They are in ASCII, in code page 437, or converted from that to UTF-8, rightly or as if from
/// Latin-1.
constexpr std::array<std::string_view, 3> rails{"|", "\xB3", "│"};
constexpr std::array<std::string_view, 9> corners{"+", "\xBF", "\xD9", "\xC1", "┐", "┘", "┴", "Ù", "Á"};

std::size_t count_marks(std::string_view margin, std::span<const std::string_view> marks) {
  std::size_t count = 0;
  for (; !margin.empty(); margin.remove_prefix(1)) {
    count += std::ranges::count_if(marks, [&](std::string_view mark) { return margin.starts_with(mark); });
  }
  return count;
}

/// The end of a row, such as "C   99-----++".
struct Occurrence {
  bool required = false;
  std::uint32_t repeat_max = 1;
  std::size_t depth = 0;
  std::size_t depth_after = 0;
};

std::optional<Occurrence> parse_occurrence(std::string_view text) {
  const std::size_t end = text.find_last_of(digits) + 1;
  const std::size_t start = text.substr(0, end).find_last_not_of(digits) + 1;
  const auto repeat_max = parse_number<std::uint32_t>(text.substr(start, end - start));
  const std::string_view before = trimmed(text.substr(0, start));
  // D01C has a small "c".
  const bool conditional = before.ends_with(" C") || before.ends_with(" c");
  if (!repeat_max || !(conditional || before.ends_with(" M"))) return std::nullopt;
  const std::size_t rail_count = count_marks(text.substr(end), rails);
  return Occurrence{!conditional, *repeat_max, rail_count + count_marks(text.substr(end), corners),
                    rail_count};
}

/// A segment's row, or with an empty tag a group's.
struct Row {
  SourceLine line;
  std::string_view tag;
  std::optional<Occurrence> occurrence;
};

std::optional<Row> start_row(const SourceLine& line) {
  std::string_view rest = line.text;
  const bool positioned = take_run(rest, digits).size() >= 4;
  take_run(rest, " +*#|-");
  std::string_view tag = take_word(rest);
  if (is_run(tag, "RSX+*#|", 1, 2)) tag = take_word(rest);
  const auto occurrence = parse_occurrence(line.text);
  if (is_run(tag, capitals, 3, 3) && (positioned || occurrence)) return Row{line, tag, occurrence};
  if (occurrence && to_label(line.text).find("segment group ") != std::string::npos)
    return Row{line, {}, occurrence};
  return std::nullopt;
}

/// The rows between the message's header and trailer. Empty for an interactive message.
Result<std::optional<std::vector<Row>>> read_table(Lines lines) {
  const auto header = std::ranges::find_if(lines, [](const SourceLine& line) {
    const auto row = start_row(line);
    return row && row->occurrence && (row->tag == "UNH" || row->tag == "UIH");
  });
  if (header == lines.end()) return lines.back().error("there is no segment table that starts with UNH");
  if (start_row(*header)->tag == "UIH") return std::nullopt;

  std::vector<Row> rows;
  for (const SourceLine& line : Lines{header + 1, lines.end()}) {
    const bool open = !rows.empty() && !rows.back().occurrence;
    if (const auto row = start_row(line)) {
      if (open) return rows.back().line.error("this row lacks a status (M or C) or a number of repeats");
      if (row->tag == "UNT") return rows;
      if (row->tag == "UNH") return line.error("the segment table starts again");
      rows.push_back(*row);
    } else if (open) {
      rows.back().occurrence = parse_occurrence(line.text);
    } else if (parse_occurrence(line.text) || is_run(line.text.substr(0, 4), digits, 4, 4)) {
      return line.error("this row is neither a segment's nor a group's");
    }
  }
  return lines.back().error("the segment table ends without UNT");
}

Result<std::vector<DraftPlace>> nest(const std::vector<Row>& rows) {
  std::vector<DraftPlace> structure;
  std::vector<std::vector<DraftPlace>*> open{&structure};
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    const Occurrence& occurrence = *row->occurrence;
    const std::size_t depth = occurrence.depth;
    const bool group = row->tag.empty();
    const std::size_t outer_count = group ? depth - 1 : depth;
    if (outer_count >= open.size())
      return row->line.error("the lines in this row's margin do not match the open groups");
    if (depth >= loop_depth_max) return row->line.error("the groups are nested too deeply");
    if (group && (row + 1 == rows.end() || row[1].tag.empty() || row[1].occurrence->depth != depth)) {
      return row->line.error("this group does not start with a segment");
    }
    if (group) ++row;
    open.resize(outer_count + 1);
    open.back()->push_back(
        {row->line, std::string{row->tag}, occurrence.required, occurrence.repeat_max, group});
    if (group) open.push_back(&open.back()->back().members);
    open.resize(row->occurrence->depth_after + 1);
  }
  return structure;
}

Result<std::optional<std::vector<DraftPlace>>> read_structure(Lines lines) {
  const auto rows = TRY(read_table(lines));
  if (!rows) return std::nullopt;
  return TRY(nest(*rows));
}

/// The line of the title page that is such as "Release : 96A", cut down to its value.
Result<SourceLine> title_field(Lines lines, std::string_view name, std::size_t size_max) {
  for (SourceLine line : lines) {
    if (!take(line.text, name)) continue;
    if (take_run(line.text, " :").find(':') == std::string_view::npos) continue;
    if (is_run(line.text, capitals_and_digits, 1, size_max)) return line;
    return line.error(fmt::format("{} is not a {}", quote(line.text), to_label(name)));
  }
  return lines.front().error(fmt::format("the title page has no \"{}\"", name));
}

/// The first paragraph that is not the same on every title page, without its closing "message".
std::string subject_of(Lines lines) {
  std::string title;
  for (const SourceLine& line : lines) {
    const std::string words = to_label(line.text);
    if (words.empty() && !title.empty()) break;
    if (words.starts_with("message type")) break;
    const bool common =
        words == "un edifact" || words.starts_with("united nations standard") || words.starts_with("draft ");
    if (!common && !words.empty()) title += words + ' ';
  }
  if (title.ends_with(" message ")) title.resize(title.rfind(" message "));
  return to_label(title);
}

}  // namespace

bool is_un_message(const SourceFile& file) {
  std::string_view page = std::string_view{file.bytes}.substr(0, title_page_max_bytes);
  const std::size_t field = page.find("Message Type ");
  if (field == std::string_view::npos || page.substr(0, field).find("UN/EDIFACT") == std::string_view::npos)
    return false;
  page.remove_prefix(field);
  return trimmed(take_field(page, ':')) == "Message Type";
}

Result<> import_un_directory(SourceFiles files, Choice& choice, Findings& findings) {
  std::map<std::string_view, std::shared_ptr<const Dictionary>> dictionaries;
  std::string interactive;
  for (const SourceFile& file : files) {
    if (!is_un_message(file)) continue;
    const std::vector<SourceLine> lines = TRY(lines_of(file));
    const SourceLine id = TRY(title_field(lines, "Message Type", 6));
    if (choice.leaves_out(id.text)) continue;
    auto structure = read_structure(lines);
    if (!structure) {
      return Error{ErrorKind::invalid, fmt::format("{}; --without {} leaves this message out",
                                                   structure.error().message, id.text)};
    }
    if (!*structure) {
      interactive += fmt::format(" {}", id.text);
      continue;
    }
    const SourceLine version = TRY(title_field(lines, "Version", 3));
    const SourceLine release = TRY(title_field(lines, "Release", 3));
    auto& dictionary = dictionaries[release.text];
    if (!dictionary)
      dictionary =
          std::make_shared<Dictionary>(TRY(read_un_dictionary(files, release.text, release, choice)));
    findings.drafts.push_back({.line = id,
                               .syntax = "edifact",
                               .release = fmt::format("{}{}", version.text, release.text),
                               .id = std::string{id.text},
                               .subject = subject_of(lines),
                               .dictionary = dictionary,
                               .structure = std::move(**structure)});
  }
  if (!interactive.empty())
    findings.notes.push_back("Left out the messages of interactive EDI:" + interactive);
  return {};
}

}  // namespace waybill::standards::import
