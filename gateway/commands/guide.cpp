#include <fmt/core.h>

#include <filesystem>

#include "base/text.hpp"
#include "commands/reading.hpp"
#include "commands/standards.hpp"
#include "standards/authoring/draft.hpp"
#include "standards/authoring/html_guide.hpp"
#include "standards/catalog.hpp"

namespace waybill::commands {
namespace {

using standards::Catalog;

struct NewArguments {
  ReadingOptions reading;
  std::string type;
  std::vector<std::string> paths;
};

struct PrintArguments {
  std::string type;
  std::string guide_path;
  std::string home;
};

Result<const standards::Type*> find_type(const Catalog& catalog, std::string_view name) {
  const standards::Type* const type = TRY(catalog.find(name));
  if (type != nullptr) return type;
  return Error{ErrorKind::not_found,
               fmt::format("there is no X12 or EDIFACT definition of {}", printable(name))};
}

Result<Exit> draft_guide(const NewArguments& arguments) {
  Reader reader = TRY(Reader::prepare(arguments.reading));
  const Catalog* const own = reader.options().catalog;
  std::string type = arguments.type;
  std::optional<standards::GuideDraft> draft;
  const auto add_sample = [&](const translator::Transaction& sample) -> Result<> {
    if (type.empty()) type = sample.type;
    if (sample.type != type) {
      if (!arguments.type.empty()) return {};
      return Error{ErrorKind::invalid, fmt::format("the samples hold both {} and {}; choose one with --type",
                                                   printable(type), printable(sample.type))};
    }
    if (!draft) draft.emplace(*TRY(find_type(own != nullptr ? *own : standards::built_in_catalog(), type)));
    draft->add(sample.tree);
    return {};
  };

  Exit exit = Exit::fine;
  for (const std::string& path : arguments.paths)
    exit = std::max(exit, TRY(reader.for_each_accepted(path, add_sample)));
  if (!draft) {
    print_to_error(
        fmt::format("waybill: the samples hold no accepted {}\n", type.empty() ? "transaction" : type));
    return Exit::input_at_fault;
  }
  if (exit != Exit::fine) print_to_error("waybill: the draft leaves out what was rejected\n");
  TRY(print(draft->text(type)));
  return exit;
}

Result<Exit> print_guide(const PrintArguments& arguments) {
  std::shared_ptr<const Catalog> own;
  if (const std::filesystem::path home{arguments.home}; !home.empty()) {
    if (std::error_code error; !is_directory(home, error)) {
      return Error{ErrorKind::not_found, fmt::format("{} is not a folder", arguments.home)};
    }
    own = Catalog::over(standards_folder(home));
  }
  const Catalog& catalog = own ? *own : standards::built_in_catalog();
  const standards::Type* type = TRY(find_type(catalog, arguments.type));
  std::shared_ptr<const standards::Type> guided;
  if (!arguments.guide_path.empty()) {
    guided =
        TRY(catalog.with_guide(arguments.type, TRY(read_file(arguments.guide_path)), arguments.guide_path));
    type = guided.get();
  }
  TRY(print(standards::html_guide(*type, arguments.type)));
  return Exit::fine;
}

const Registration registration{[](Command& root) {
  Command guide = root.subcommand("guide", "Draft and publish partners' guides");

  const auto samples = std::make_shared<NewArguments>();
  Command draft = guide.subcommand("new", "Draft a guide from a partner's sample files");
  samples->reading.add_to(draft);
  draft.option("--type", samples->type, "Take only this type from the files, such as x12/004010/850")
      .required("FILE", samples->paths, "Sample files, or - for standard input")
      .action([samples] { return draft_guide(*samples); });

  const auto wanted = std::make_shared<PrintArguments>();
  guide.subcommand("print", "Print what is enforced for a type, as an HTML implementation guide")
      .required("TYPE", wanted->type, "Such as x12/004010/850")
      .option("--guide", wanted->guide_path, "A partner's guide to lay over the type")
      .option("--home", wanted->home, "A home whose own definitions go before the built-in ones")
      .action([wanted] { return print_guide(*wanted); });
}};

}  // namespace
}  // namespace waybill::commands
