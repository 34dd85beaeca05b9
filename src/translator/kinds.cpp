#include "translator/kinds.hpp"

#include <fmt/core.h>

namespace waybill::translator {
namespace {

/// More than any sound part of an identifier has.
constexpr std::size_t part_max_bytes = 40;

/// A type's name can become a path, so only letters and digits of the partner's get into it.
std::string to_name(std::string_view text) {
  std::string name{text.empty() ? "_" : text};
  std::ranges::replace_if(name, std::not_fn(edi::is_alphanumeric), '_');
  return name;
}

}  // namespace

Result<Kinds::Entry*> Kinds::find(const edi::InterchangeReport& interchange, const edi::Segment& header) {
  const edi::Dialect& dialect = *interchange.dialect;
  const edi::Layout& layout = dialect.layout();
  edi::Identifier identifier;
  for (std::size_t at = 0; at < identifier.size() && layout.identifier[at].element != 0; ++at) {
    const edi::Position position = layout.identifier[at];
    identifier[at] = header.value(position.element, position.component).substr(0, part_max_bytes);
  }
  const bool same_group = interchange.groups.back().count != 0;
  if (same_group && std::ranges::equal(identifier, last_->kind->identifier)) return last_;

  const auto [release, id] = dialect.identify(interchange, identifier);
  edi::Kind kind{.type = fmt::format("{}/{}/{}", layout.syntax, to_name(release), to_name(id)),
                 .acknowledgement = dialect.is_acknowledgement(id)};
  std::ranges::copy(identifier, kind.identifier.begin());
  std::vector<std::string> key{kind.identifier.begin(), kind.identifier.end()};
  key.push_back(kind.type);
  auto found = entries_.find(key);
  if (found == entries_.end()) found = entries_.emplace(std::move(key), TRY(make(std::move(kind)))).first;
  return last_ = &found->second;
}

Result<Kinds::Entry> Kinds::make(edi::Kind kind) {
  Entry entry{.index = static_cast<std::uint16_t>(kinds_.size())};
  if (!options_.envelope_only) {
    entry.definition = TRY(catalog_.find(kind.type));
    entry.warning_due = entry.definition == nullptr;
  }
  if (options_.profile != nullptr && !kind.acknowledgement) {
    const std::vector<AcceptedType>& types = options_.profile->types;
    if (std::ranges::find(types, kind.type, &AcceptedType::name) == types.end()) {
      entry.refusal = fmt::format("{} is not among the types that this partner may send", kind.type);
    } else if (entry.warning_due) {
      entry.refusal = fmt::format("there is no definition of {}, so it cannot be checked", kind.type);
    }
  }
  entry.kind = &kinds_.emplace_back(std::move(kind));
  return entry;
}

}  // namespace waybill::translator
