#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "standards/import/import.hpp"
#include "standards/import/importers.hpp"

namespace waybill::standards::import {
namespace {

bool is_recognised(const SourceFile& file) {
  return is_un_message(file) || is_un_segment_directory(file) || is_un_code_list(file) || is_sef(file) ||
         is_pyx12_file(file);
}

/// All in one list, because a directory's parts may be named one by one.
Result<std::vector<SourceFile>> read_sources(const std::vector<std::string>& sources) {
  std::vector<SourceFile> all;
  for (const std::string& source : sources) {
    std::vector<SourceFile> files = TRY(read_source(source));
    std::erase_if(files, std::not_fn(is_recognised));
    if (files.empty()) {
      return Error{ErrorKind::invalid,
                   fmt::format("{}: it holds no UN/EDIFACT messages or segments, no SEF and no pyx12 map",
                               printable(source))};
    }
    std::ranges::move(files, std::back_inserter(all));
  }
  std::set<std::filesystem::path> companions;
  for (const SourceFile& file : all) {
    for (const auto& path : pyx12_companions(file)) companions.insert(path);
  }
  for (const SourceFile& file : all) companions.erase(file.path);
  for (const auto& path : companions) {
    if (std::error_code missing; exists(path, missing))
      std::ranges::move(TRY(read_source(path)), std::back_inserter(all));
  }
  return all;
}

}  // namespace

Result<Conversion> convert(const std::vector<std::string>& sources, const Options& options) {
  const std::vector<SourceFile> files = TRY(read_sources(sources));
  Choice choice{options};
  Findings findings;
  for (const auto importer : {import_un_directory, import_sef, import_pyx12_maps})
    TRY(importer(files, choice, findings));
  if (findings.drafts.empty()) {
    return Error{ErrorKind::invalid, "the sources define no batch message and no transaction set"};
  }
  TRY(choice.check_all_found());

  Conversion conversion{.notes = std::move(findings.notes)};
  for (const Draft& draft : findings.drafts) {
    conversion.definitions.push_back({draft.name(), TRY(definition_text(draft)),
                                      fmt::format("{}:{}", draft.line.file, draft.line.number)});
  }
  std::ranges::sort(conversion.definitions, {},
                    [](const Definition& each) { return std::tie(each.name, each.origin); });
  return conversion;
}

}  // namespace waybill::standards::import
